# burin's readers beside LLVM's, and on damaged files: see docs/testing.md.
add_llvm_components(llvm_reader asmparser bitreader)
add_executable(burin-agree agree.cpp llvm_reader.cpp)
target_compile_options(burin-agree PRIVATE -fno-rtti)
target_link_libraries(burin-agree PRIVATE burin_import llvm_reader)

add_executable(burin-damage damage.cpp)
target_link_libraries(burin-damage PRIVATE burin_driver)

foreach(check agree mutants damage)
  add_script_test(reader-${check} ${CMAKE_CURRENT_SOURCE_DIR}/readers.py ${check} ${PROJECT_BINARY_DIR} ${LLVM_TOOLS_DIR})
endforeach()

add_executable(burin-starve starve.cpp)
target_link_libraries(burin-starve PRIVATE burin_driver)
add_test(NAME reader-starved COMMAND burin-starve ${PROJECT_SOURCE_DIR}/tests/programs/tinygrad/attention_00.ll)
