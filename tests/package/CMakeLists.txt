add_script_test(package ${CMAKE_CURRENT_SOURCE_DIR}/installed.py ${PROJECT_BINARY_DIR})
add_script_test(fetch-content ${CMAKE_CURRENT_SOURCE_DIR}/fetched.py)
set_tests_properties(fetch-content PROPERTIES LABELS long TIMEOUT 1800) # it builds burin again

# Never built here: it gives clang-tidy and editors the compile commands.
file(GLOB sources CONFIGURE_DEPENDS consumer/*.c ${PROJECT_SOURCE_DIR}/examples/jit/*.c
     ${PROJECT_SOURCE_DIR}/examples/opencl/*.c)
add_library(burin_c_users OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(burin_c_users burin::burin)

add_script_test(glibc-2.28 ${CMAKE_CURRENT_SOURCE_DIR}/portable.py ${PROJECT_BINARY_DIR})
set_tests_properties(glibc-2.28 PROPERTIES LABELS long TIMEOUT 1800) # it builds burin again
