add_executable(bench-in-process EXCLUDE_FROM_ALL in_process.cpp)
target_link_libraries(bench-in-process PRIVATE burin_driver llvm_reader)
