cmake_minimum_required(VERSION 3.25)
project(burin VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Compiles LLVM IR to SPIR-V and to AMDGPU code objects")

option(BURIN_TESTS "Build the tests, the emulator and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(BURIN_WERROR "Treat warnings as errors" OFF)

include(GNUInstallDirs)
include(cmake/toolchain.cmake)
include(cmake/llvm.cmake)

add_subdirectory(tools)
add_subdirectory(src)
add_subdirectory(tools/burin)
include(cmake/library.cmake)
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(tools/manual)
  include(cmake/install.cmake)
endif()
if(BURIN_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
