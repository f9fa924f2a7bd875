add_library(piglit-spirv-shim SHARED spirv_shim.c)

foreach(target spirv64 gfx1100 gfx942 gfx1201)
  add_script_test(piglit-${target} ${CMAKE_CURRENT_SOURCE_DIR}/run.py ${target} --build ${PROJECT_BINARY_DIR})
endforeach()
