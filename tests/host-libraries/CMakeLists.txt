add_library(llvm-stand-in MODULE llvm_stand_in.cpp)
target_compile_options(llvm-stand-in PRIVATE -O0)
target_compile_definitions(llvm-stand-in PRIVATE LLVM_TOOLS="${LLVM_TOOLS_DIR}")

add_script_test(host-libraries ${CMAKE_CURRENT_SOURCE_DIR}/interfaces.py ${PROJECT_BINARY_DIR})
add_script_test(julia ${CMAKE_CURRENT_SOURCE_DIR}/in_julia.py ${PROJECT_BINARY_DIR})
set_tests_properties(julia PROPERTIES LABELS long) # Julia is a large download
