add_test(NAME lit COMMAND ${LLVM_TOOLS_DIR}/lit --succinct --verbose -Dbuild=${PROJECT_BINARY_DIR}
                          -Dllvm=${LLVM_TOOLS_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
