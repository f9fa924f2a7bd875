add_script_test(package ${CMAKE_CURRENT_SOURCE_DIR}/installed.py ${PROJECT_BINARY_DIR})
add_script_test(fetch-content ${CMAKE_CURRENT_SOURCE_DIR}/fetched.py)
set_tests_properties(fetch-content PROPERTIES LABELS long TIMEOUT 1800) # it builds burin again

# The wheel is installed once, for every test that is named with add_wheel_test.
set(site ${CMAKE_CURRENT_BINARY_DIR}/site)
add_script_test(wheel ${CMAKE_CURRENT_SOURCE_DIR}/install_wheel.py ${PROJECT_BINARY_DIR} ${site})
set_tests_properties(wheel PROPERTIES FIXTURES_SETUP wheel)
set(BURIN_WITH_WHEEL ${CMAKE_CURRENT_SOURCE_DIR}/with_wheel.py ${site} CACHE INTERNAL "")
function(add_wheel_test name python script)
  add_script_test(${name} ${BURIN_WITH_WHEEL} ${python} ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED wheel)
endfunction()
add_wheel_test(python-api system python_api.py)
add_wheel_test(python-api-3.10 BURIN_TRITON_PYTHON python_api.py)

# Never built here: it gives clang-tidy and editors the compile commands.
file(GLOB sources CONFIGURE_DEPENDS consumer/*.c ${PROJECT_SOURCE_DIR}/examples/jit/*.c
     ${PROJECT_SOURCE_DIR}/examples/opencl/*.c)
add_library(burin_c_users OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(burin_c_users burin::burin)

add_script_test(glibc-2.28 ${CMAKE_CURRENT_SOURCE_DIR}/portable.py ${PROJECT_BINARY_DIR})
set_tests_properties(glibc-2.28 PROPERTIES LABELS long TIMEOUT 1800) # it builds burin again
