# add_wheel_test comes from ../package.
add_wheel_test(hosts-shared system shared_test.py)
add_wheel_test(triton BURIN_TRITON_PYTHON triton_test.py ${PROJECT_BINARY_DIR}/libemulator-cl.so)
add_wheel_test(tinygrad system tinygrad_test.py)
