# The rule compiler. Its front end is a library, which the prover and the tests share.
add_library(burin_rulec STATIC tokens.cpp vocabulary.cpp parser.cpp checker.cpp order.cpp generate_action.cpp
            generate_matcher.cpp)
target_include_directories(burin_rulec PUBLIC ${PROJECT_SOURCE_DIR}/tools ${PROJECT_SOURCE_DIR}/src)
# Every build waits for it to compile, and it runs for a fraction of a second.
target_compile_options(burin_rulec PRIVATE -Og)

add_executable(burin-rulec main.cpp)
target_link_libraries(burin-rulec PRIVATE burin_rulec)
