# A project of a user's, in C alone.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES C)

if(BURIN_URL)
  include(FetchContent)
  FetchContent_Declare(burin GIT_REPOSITORY ${BURIN_URL} GIT_TAG main)
  FetchContent_MakeAvailable(burin)
else()
  find_package(burin 0.1 REQUIRED)
endif()

add_executable(shared stress.c)
target_link_libraries(shared PRIVATE burin::burin)
add_executable(static stress.c)
target_link_libraries(static PRIVATE burin::static)
