# The AMDGPU emulator and the tools built on it: see docs/emulator.md. Nothing here may use src/.
llvm_query(llvm_shared_library --link-shared --libfiles)

add_library(emulator STATIC
  isa/alu.cpp isa/comparisons.cpp isa/control.cpp isa/conversions.cpp isa/cross_lane.cpp isa/dot_products.cpp
  isa/elements.cpp isa/float.cpp isa/images.cpp isa/integer.cpp isa/memory.cpp isa/mfma.cpp isa/scalar.cpp
  isa/scalar_float.cpp isa/spellings.cpp isa/table.cpp isa/wmma.cpp
  judges/accesses.cpp judges/checker.cpp judges/comparison.cpp judges/errata.cpp judges/hazards.cpp judges/inputs.cpp
  judges/recipe.cpp judges/wait_states.cpp
  machine/basics.cpp machine/code_object.cpp machine/counters.cpp machine/decoder.cpp machine/dispatch.cpp
  machine/encodings.cpp machine/floats.cpp machine/image.cpp machine/memory.cpp machine/trace.cpp
  machine/visibility.cpp machine/wave.cpp)
target_sources(emulator PRIVATE isa/atomics.cpp isa/sampling.cpp isa/scaled_conversions.cpp isa/spaces.cpp isa/texels.cpp
  machine/host.cpp machine/print_format.cpp machine/texel_format.cpp)
target_sources(emulator PRIVATE timing/costs.cpp timing/model.cpp timing/recording.cpp timing/replay.cpp)
target_include_directories(emulator PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(emulator SYSTEM PRIVATE ${LLVM_INCLUDE_DIR})
# The host must round each operation as written, in the mode that the wave has set.
target_compile_options(emulator PRIVATE -ffp-contract=off -frounding-math)
target_link_libraries(emulator PRIVATE ${llvm_shared_library})

add_library(emulator-cl SHARED commands/opencl.cpp)
target_link_libraries(emulator-cl PRIVATE emulator)
set_target_properties(emulator emulator-cl PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

foreach(command check compare time)
  add_executable(burin-${command} commands/${command}.cpp)
  target_link_libraries(burin-${command} PRIVATE emulator)
endforeach()

find_package(GTest REQUIRED)
add_executable(emulator-tests unit/errata_test.cpp
  unit/comparison_test.cpp unit/expectations.cpp unit/fault_test.cpp unit/gfx9_test.cpp
  unit/gfx12_test.cpp unit/kernels.cpp unit/semantics_test.cpp)
target_sources(emulator-tests PRIVATE unit/quirks_test.cpp unit/rare_test.cpp unit/texel_test.cpp unit/tile_test.cpp
  unit/gfx10_test.cpp unit/gfx90a_test.cpp unit/scratch_test.cpp unit/timing_test.cpp)
target_compile_definitions(emulator-tests PRIVATE LLVM_TOOLS_DIR="${LLVM_TOOLS_DIR}" WORK_DIR="${CMAKE_CURRENT_BINARY_DIR}"
  PROGRAMS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/../programs")
target_compile_options(emulator-tests PRIVATE -O0) # They compile for longer than they run.
target_link_libraries(emulator-tests PRIVATE emulator GTest::gtest_main)
add_test(NAME emulator COMMAND emulator-tests)
add_script_test(timing-pairs ${CMAKE_CURRENT_SOURCE_DIR}/pairs/order.py $<TARGET_FILE:burin-time>)
