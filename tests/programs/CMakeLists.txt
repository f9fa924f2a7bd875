add_script_test(programs ${CMAKE_CURRENT_SOURCE_DIR}/run.py --build ${PROJECT_BINARY_DIR})
add_script_test(counts ${CMAKE_CURRENT_SOURCE_DIR}/counts.py --build ${PROJECT_BINARY_DIR})
add_script_test(same-instructions ${CMAKE_CURRENT_SOURCE_DIR}/same_instructions.py $<TARGET_FILE:burin> ${LLVM_TOOLS_DIR})
