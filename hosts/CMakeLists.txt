# The libraries that hosts load in place of LLVM's: see docs/host-libraries.md. They know burin by burin.h alone.
set(host_library_folder ${CMAKE_INSTALL_LIBDIR}/burin)

add_library(burin_hosts STATIC common/attempt.cpp common/fallback.cpp common/llvm_library.cpp julia/back_end.cpp)
target_include_directories(burin_hosts PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(burin_hosts PUBLIC burin::burin ${CMAKE_DL_LIBS})
set_target_properties(burin_hosts PROPERTIES POSITION_INDEPENDENT_CODE ON)

function(add_host_library name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE burin_hosts)
  target_link_options(${name} PRIVATE LINKER:--gc-sections LINKER:--as-needed LINKER:--build-id
                      LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(${name} PROPERTIES INSTALL_RPATH $ORIGIN/..)
  install(TARGETS ${name} DESTINATION ${host_library_folder})
endfunction()

add_host_library(burin-triton triton/codegen.cpp triton/loaded_files.cpp)
add_host_library(burin-julia-amdgpu julia/amdgpu.cpp)
add_host_library(burin-julia-spirv julia/spirv.cpp)
install(FILES julia/burin.jl DESTINATION ${host_library_folder})
