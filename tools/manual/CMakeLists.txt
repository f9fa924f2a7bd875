add_executable(burin-manual main.cpp)
target_link_libraries(burin-manual PRIVATE burin_driver)

set(pages burin.1 burin.bash burin.zsh burin.fish)
list(TRANSFORM pages PREPEND ${PROJECT_BINARY_DIR}/manual/)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/manual)
add_custom_command(OUTPUT ${pages} COMMAND burin-manual ${pages} DEPENDS burin-manual
                   COMMENT "Writing the man page and the completions")
add_custom_target(manual ALL DEPENDS ${pages})
