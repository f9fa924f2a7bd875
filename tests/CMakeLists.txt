# `make test` runs CTest under scripts/with-judges. A test that lacks its judges exits 77, and counts as skipped.
find_package(GTest)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

function(add_script_test name script)
  add_test(NAME ${name} COMMAND ${Python3_EXECUTABLE} -B ${script} ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
