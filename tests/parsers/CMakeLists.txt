# Needs libFuzzer, and so the instrumented build. Any other knows it only for the sake of clang-tidy.
add_executable(burin-fuzz-parsers EXCLUDE_FROM_ALL parsers.cpp)
target_link_libraries(burin-fuzz-parsers PRIVATE burin_driver burin_rulec)
if(BURIN_INSTRUMENT)
  target_link_options(burin-fuzz-parsers PRIVATE -fsanitize=fuzzer)
endif()
