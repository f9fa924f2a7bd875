add_library(fuzz-host SHARED host_runtime.c)

set(fuzz ${CMAKE_CURRENT_SOURCE_DIR}/fuzz.py --build ${PROJECT_BINARY_DIR} --jobs 1)
add_script_test(fuzz-gfx1100 ${fuzz} gfx1100 --count 200)
add_script_test(fuzz-spirv64 ${fuzz} spirv64 --count 20 --forms ssa,opt)
add_script_test(fuzz-spirv64-valid ${fuzz} spirv64 --count 100 --compile-only)
