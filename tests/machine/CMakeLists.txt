add_executable(burin-machine main.cpp)
target_link_libraries(burin-machine PRIVATE burin_driver)
