option(BURIN_STATIC "Link the command statically, so that it starts quickly" ON)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(burin ${sources})
target_compile_options(burin PRIVATE -fno-rtti)
target_link_libraries(burin PRIVATE burin_driver)
target_link_options(burin PRIVATE LINKER:--gc-sections $<$<BOOL:${BURIN_STATIC}>:-static -no-pie>)
# The linker writes in small pieces, which Linux then caches as small pages. A copy, as `install` makes, maps a tenth of
# a short run faster.
add_custom_command(TARGET burin POST_BUILD COMMAND cp $<TARGET_FILE:burin> burin.new COMMAND mv burin.new $<TARGET_FILE:burin>)
