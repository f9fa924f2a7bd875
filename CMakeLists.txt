cmake_minimum_required(VERSION 3.25)
project(burin VERSION 0.1.0 LANGUAGES C CXX)

option(BURIN_TESTS "Build the tests, the emulator and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(BURIN_WERROR "Treat warnings as errors" OFF)

include(cmake/toolchain.cmake)
include(cmake/llvm.cmake)

if(EXISTS ${PROJECT_SOURCE_DIR}/tools/CMakeLists.txt)
  add_subdirectory(tools)
endif()
if(EXISTS ${PROJECT_SOURCE_DIR}/src/CMakeLists.txt)
  add_subdirectory(src)
endif()
add_subdirectory(tools/burin)
if(BURIN_TESTS)
  add_subdirectory(tests)
endif()
