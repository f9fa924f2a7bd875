option(BURIN_STATIC "Link the command statically, so that it starts quickly" ON)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(burin ${sources})
target_compile_options(burin PRIVATE -fno-rtti)
target_link_libraries(burin PRIVATE burin_driver)
target_link_options(burin PRIVATE LINKER:--gc-sections $<$<BOOL:${BURIN_STATIC}>:-static -no-pie>)
