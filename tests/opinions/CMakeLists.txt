# Second opinions on burin's AMDGPU code, from tools that others wrote: see docs/testing.md.
llvm_query(llvm_shared_library --link-shared --libfiles)
add_executable(list-llvm-opcodes list_llvm_opcodes.cpp)
target_include_directories(list-llvm-opcodes SYSTEM PRIVATE ${LLVM_INCLUDE_DIR})
target_link_libraries(list-llvm-opcodes PRIVATE ${llvm_shared_library})

add_script_test(llc-adds-nothing ${CMAKE_CURRENT_SOURCE_DIR}/llc_adds_nothing.py $<TARGET_FILE:burin>
  $<TARGET_FILE:list-llvm-opcodes>)
add_script_test(comgr ${CMAKE_CURRENT_SOURCE_DIR}/comgr.py $<TARGET_FILE:burin>)

if(GTest_FOUND)
  add_executable(chip-row-tests chip_rows_test.cpp)
  target_compile_options(chip-row-tests PRIVATE -O0)
  target_link_libraries(chip-row-tests PRIVATE burin_driver ${llvm_shared_library} GTest::gtest_main)
  add_test(NAME chip-rows COMMAND chip-row-tests)
endif()
