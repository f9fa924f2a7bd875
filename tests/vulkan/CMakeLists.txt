set(here ${CMAKE_CURRENT_SOURCE_DIR})
file(GLOB cases CONFIGURE_DEPENDS cases/*.ll)
add_script_test(vulkan-cases ${here}/../spirv/check_cases.py $<TARGET_FILE:burin> ${cases})
add_script_test(vulkan-shaders ${here}/run_shaders.py $<TARGET_FILE:burin>)
