add_script_test(limits ${CMAKE_CURRENT_SOURCE_DIR}/limits.py $<TARGET_FILE:burin> ${LLVM_TOOLS_DIR})
add_script_test(names ${CMAKE_CURRENT_SOURCE_DIR}/names.py $<TARGET_FILE:burin> ${LLVM_TOOLS_DIR})
