set(here ${CMAKE_CURRENT_SOURCE_DIR})
file(GLOB cases CONFIGURE_DEPENDS cases/*.ll)
add_script_test(vulkan-cases ${here}/../spirv/check_cases.py $<TARGET_FILE:burin> ${cases})
add_script_test(vulkan-shaders ${here}/run_shaders.py $<TARGET_FILE:burin>)
add_script_test(vulkan-values ${here}/run_values.py $<TARGET_FILE:burin>)
add_script_test(vulkan-radv ${here}/check_radv.py $<TARGET_FILE:burin>)
add_script_test(vulkan-growth ${here}/check_growth.py $<TARGET_FILE:burin>)

# Never built: it gives clang-tidy a compile command. The example's own script compiles it.
add_library(vulkan-example OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/vulkan/dispatch.c)
