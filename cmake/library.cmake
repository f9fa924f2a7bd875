# libburin.so and libburin.a. Each holds the parts of LLVM that it needs, and shows no symbol but burin_*, so that it
# can live beside any other LLVM.
set(api $<FILTER:$<TARGET_OBJECTS:burin_driver>,INCLUDE,/api\\.cpp>)
set(headers $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

add_library(burin_shared SHARED ${api})
target_include_directories(burin_shared INTERFACE ${headers})
target_link_libraries(burin_shared PRIVATE burin_driver)
target_link_options(burin_shared PRIVATE LINKER:--gc-sections LINKER:--exclude-libs,ALL LINKER:--as-needed
                    LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map
                    LINKER:--build-id) # hosts' caches tell builds apart by it
set_target_properties(burin_shared PROPERTIES OUTPUT_NAME burin EXPORT_NAME burin LINKER_LANGUAGE CXX
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
add_library(burin::burin ALIAS burin_shared)

# An archive cannot hide symbols, but one object can. Its groups are dissolved, or a linker would merge LLVM's templates
# with their namesakes in the program.
set(layers burin_driver burin_import burin_spirv burin_amdgpu burin_passes burin_ir)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
llvm_query(llvm_archives --link-static --libfiles ${BURIN_LLVM_SUPPORT})
set(whole ${PROJECT_BINARY_DIR}/burin.o)
add_custom_command(OUTPUT ${whole}
  COMMAND ${CMAKE_LINKER} -r --force-group-allocation -o ${whole} -u burin_compile
          --start-group ${archives} ${llvm_archives} ${BURIN_CARRIED_ARCHIVES} --end-group
  # GCC's unique symbols cannot be made local at once. Only they turn weak: a static link would leave a weak reference null.
  COMMAND sh -c "(echo '# never empty' && '${CMAKE_NM}' burin.o | sed -n 's/^[0-9a-f]* u //p') > burin.unique"
  COMMAND ${CMAKE_OBJCOPY} --weaken-symbols=burin.unique ${whole}
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=burin_* --remove-section=.llvm_addrsig --strip-unneeded
          ${whole}
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR} DEPENDS ${layers} COMMENT "Joining libburin.a into one object" VERBATIM)
add_library(burin_static STATIC ${whole})
target_include_directories(burin_static INTERFACE ${headers})
target_link_libraries(burin_static INTERFACE ${BURIN_SYSTEM_LIBRARIES})
set_target_properties(burin_static PROPERTIES OUTPUT_NAME burin EXPORT_NAME static LINKER_LANGUAGE C
                      ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_library(burin::static ALIAS burin_static)
