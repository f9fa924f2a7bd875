add_script_test(manual ${CMAKE_CURRENT_SOURCE_DIR}/manual_test.py ${PROJECT_BINARY_DIR})
