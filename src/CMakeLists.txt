# A library for each layer. Each may use only those that it links.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(burin_${name} STATIC ${sources})
  target_include_directories(burin_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(burin_${name} PRIVATE -fno-rtti -ffunction-sections -fdata-sections)
  # Joining neighbouring fields into vectors stalls on the narrower stores that have just written them.
  target_compile_options(burin_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  target_link_libraries(burin_${name} PUBLIC ${ARGN})
  set_target_properties(burin_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                                 VISIBILITY_INLINES_HIDDEN ON)
  # Parsing the libraries' headers is otherwise half of the build.
  if(name STREQUAL ir)
    target_precompile_headers(burin_ir PRIVATE <algorithm> <array> <bit> <bitset> <cmath> <functional> <map> <optional>
      <set> <span> <string> <vector> <llvm/ADT/APFloat.h> <llvm/ADT/DenseMap.h> <llvm/ADT/STLExtras.h>
      <llvm/ADT/SmallVector.h> <llvm/ADT/StringMap.h> <llvm/Support/MathExtras.h>)
  else()
    target_precompile_headers(burin_${name} REUSE_FROM burin_ir)
  endif()
endfunction()

include(${PROJECT_SOURCE_DIR}/cmake/rules.cmake)

add_layer(ir llvm_support)
add_layer(passes burin_ir)
target_sources(burin_passes PRIVATE ${BURIN_GENERATED}/simplify_rules.cpp ${BURIN_GENERATED}/lower_rules.cpp)
add_layer(amdgpu burin_passes)
target_sources(burin_amdgpu PRIVATE ${BURIN_GENERATED}/select_rules.cpp)

add_layer(spirv burin_passes)
set_target_properties(burin_spirv PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6) # its files share heavy headers
file(GLOB shader_sources CONFIGURE_DEPENDS spirv/shader/*.cpp)
set_source_files_properties(${shader_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Never built: it gives clang-tidy and editors a compile command for each file, which a unity build does not.
add_library(burin_spirv_files OBJECT EXCLUDE_FROM_ALL $<TARGET_PROPERTY:burin_spirv,SOURCES>)
target_link_libraries(burin_spirv_files burin_passes)
set_target_properties(burin_spirv PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # or some files would be linted twice

add_layer(import burin_ir)

add_layer(driver burin_import burin_spirv burin_passes burin_amdgpu)
target_include_directories(burin_driver PUBLIC ${PROJECT_SOURCE_DIR}/include)
set_source_files_properties(driver/api.cpp PROPERTIES COMPILE_DEFINITIONS BURIN_VERSION="${PROJECT_VERSION}")

