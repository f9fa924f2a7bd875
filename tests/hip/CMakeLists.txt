find_path(BURIN_ROCPRIM_HEADERS rocprim/rocprim.hpp)
if(BURIN_ROCPRIM_HEADERS AND TARGET emulator)
  # Under the name and the symbol version of Debian's runtime, so that programs linked with that run on this.
  add_library(emulator-hip SHARED runtime.cpp)
  target_compile_definitions(emulator-hip PRIVATE __HIP_PLATFORM_AMD__)
  target_link_libraries(emulator-hip PRIVATE emulator)
  target_link_options(emulator-hip PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/runtime.map)
  set_target_properties(emulator-hip PROPERTIES OUTPUT_NAME amdhip64 SOVERSION 5
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/emulator-hip)
endif()

add_script_test(hip-launcher ${CMAKE_CURRENT_SOURCE_DIR}/launcher.py ${PROJECT_BINARY_DIR})
add_script_test(hip-project ${CMAKE_CURRENT_SOURCE_DIR}/installed_project.py ${PROJECT_BINARY_DIR})
