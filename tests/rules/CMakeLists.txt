file(GLOB folds CONFIGURE_DEPENDS folds/*.folds cases/*.ll cases/*/*.ll)
add_script_test(folds ${CMAKE_CURRENT_SOURCE_DIR}/check_folds.py ${PROJECT_BINARY_DIR} ${LLVM_TOOLS_DIR} ${folds})

if(NOT GTest_FOUND OR NOT TARGET burin_prove) # `make test` installs what they need
  return()
endif()

add_executable(burin-rule-tests analyses_test.cpp compiler_test.cpp prover_test.cpp firing_test.cpp meanings_test.cpp
               interpreter.cpp lowering_test.cpp peepholes_test.cpp rule_files.cpp ../emulator/unit/kernels.cpp)
target_compile_options(burin-rule-tests PRIVATE -O0) # the tests take longer to compile than to run
target_compile_definitions(burin-rule-tests PRIVATE BURIN_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           LLVM_TOOLS_DIR="${LLVM_TOOLS_DIR}" WORK_DIR="${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(burin-rule-tests PRIVATE burin_prove burin_driver emulator GTest::gtest_main)
add_test(NAME rules COMMAND burin-rule-tests --gtest_filter=-Lowering.*:Peepholes.*)
add_test(NAME rewrites COMMAND burin-rule-tests --gtest_filter=Lowering.*:Peepholes.*)
set_source_files_properties(interpreter.cpp PROPERTIES COMPILE_OPTIONS -O1)

add_test(NAME prove COMMAND ${PROJECT_SOURCE_DIR}/scripts/prove $<TARGET_FILE:burin-prove>)
set_tests_properties(prove PROPERTIES TIMEOUT 1800)
