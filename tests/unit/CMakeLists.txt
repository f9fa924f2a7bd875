if(NOT GTest_FOUND) # `make test` installs it
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(burin-unit-tests ${sources})
target_compile_options(burin-unit-tests PRIVATE -O0) # the tests take longer to compile than to run
target_compile_definitions(burin-unit-tests PRIVATE LLVM_TOOLS_DIR="${LLVM_TOOLS_DIR}"
                                                    BURIN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(burin-unit-tests PRIVATE burin_driver GTest::gtest_main)
add_test(NAME unit COMMAND burin-unit-tests)
