# An ordinary HIP project, which knows nothing of burin. The tests and the benchmark build it.
cmake_minimum_required(VERSION 3.25)
project(primitives LANGUAGES HIP)

set(CMAKE_HIP_STANDARD 17)
add_executable(scan scan.hip)
add_executable(sort sort.hip)
