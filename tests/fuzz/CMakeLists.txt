add_library(fuzz-host SHARED host_runtime.c)

set(fuzz ${CMAKE_CURRENT_SOURCE_DIR}/fuzz.py --build ${PROJECT_BINARY_DIR} --jobs 1)
add_script_test(fuzz-gfx1100 ${fuzz} gfx1100 --count 200)
add_script_test(fuzz-spirv64 ${fuzz} spirv64 --count 20 --forms ssa,opt)
add_script_test(fuzz-spirv64-valid ${fuzz} spirv64 --count 100 --compile-only)

set(growth ${CMAKE_CURRENT_SOURCE_DIR}/growth.py --build ${PROJECT_BINARY_DIR})
add_script_test(growth-gfx1100 ${growth} gfx1100)
add_script_test(growth-spirv64 ${growth} spirv64)
add_script_test(shapes-gfx1100 ${growth} gfx1100 --run)
add_script_test(shapes-spirv64 ${growth} spirv64 --run --shapes table,irreducible_ring,do_nest)
add_script_test(fuzz-vulkan ${fuzz} vulkan --count 16 --forms ssa,opt,plain)
add_script_test(deleted-waits ${CMAKE_CURRENT_SOURCE_DIR}/deleted_waits.py --build ${PROJECT_BINARY_DIR} gfx1100)
