add_script_test(gpu-test ${CMAKE_CURRENT_SOURCE_DIR}/self_test.py ${PROJECT_BINARY_DIR})
