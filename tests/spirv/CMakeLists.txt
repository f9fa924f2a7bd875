set(here ${CMAKE_CURRENT_SOURCE_DIR})
file(GLOB cases CONFIGURE_DEPENDS cases/*.ll)
add_script_test(spirv-cases ${here}/check_cases.py $<TARGET_FILE:burin> ${cases})
add_script_test(spirv-values ${here}/run_values.py $<TARGET_FILE:burin>)
add_script_test(spirv-builtins ${here}/compare_with_source.py $<TARGET_FILE:burin> --all ${here}/programs/builtins.cl)
add_script_test(spirv-library ${here}/check_library.py $<TARGET_FILE:burin>)
add_script_test(spirv-instructions ${here}/check_instructions.py $<TARGET_FILE:burin>)

add_script_test(spirv-values-intel ${here}/on_intel.py ${here}/run_values.py $<TARGET_FILE:burin>)
add_script_test(spirv-builtins-intel ${here}/on_intel.py ${here}/compare_with_source.py $<TARGET_FILE:burin> --all
  ${here}/programs/builtins.cl)
add_script_test(spirv-reader ${here}/check_consumers.py $<TARGET_FILE:burin> reader ${here}/cases ${here}/values
  ${here}/programs)
set(for_gpus atomics bool-in-global-memory block-read-pointee contraction-allowed private-constant-table switch-wide)
list(TRANSFORM for_gpus REPLACE ".+" "${here}/cases/\\0.ll")
add_script_test(spirv-ocloc ${here}/check_consumers.py $<TARGET_FILE:burin> ocloc ${for_gpus} ${here}/values/tables.ll
  ${here}/values/pointers.ll ${here}/values/aggregates.ll)
