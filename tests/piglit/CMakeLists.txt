add_library(piglit-spirv-shim SHARED spirv_shim.c)

foreach(target spirv64 gfx1100 gfx942 gfx1201)
  add_script_test(piglit-${target} ${CMAKE_CURRENT_SOURCE_DIR}/run.py ${target} --build ${PROJECT_BINARY_DIR})
endforeach()
add_script_test(piglit-intel ${PROJECT_SOURCE_DIR}/tests/spirv/on_intel.py ${CMAKE_CURRENT_SOURCE_DIR}/run.py spirv64
  --build ${PROJECT_BINARY_DIR} --except bswap clz-optimizations) # which crash it from source too
