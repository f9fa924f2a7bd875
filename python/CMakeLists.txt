# The wheel's copy of libburin.so. It is built here, unless BURIN_INSTALLED asks for one that is installed.
cmake_minimum_required(VERSION 3.25)
project(burin_python LANGUAGES C CXX)

if(BURIN_INSTALLED)
  find_package(burin REQUIRED)
else()
  add_subdirectory(.. burin EXCLUDE_FROM_ALL)
  add_custom_target(library ALL)
  add_dependencies(library burin_shared)
endif()
install(FILES $<TARGET_FILE:burin::burin> RENAME libburin.so DESTINATION burin)
