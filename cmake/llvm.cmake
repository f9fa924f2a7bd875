# LLVM's utility libraries, found through llvm-config: its CMake package insists on libraries that burin never links.
set(oldest_llvm 16)
set(judging_llvm 22) # the tests hold burin to this release
set(llvm_advice "Install llvm-dev, zlib1g-dev and libzstd-dev on Ubuntu 24.04 or later; llvm-22-dev in place of the \
first on Debian 12; or llvm-devel, llvm-static, zlib-devel and libzstd-devel on Fedora. LLVM_CONFIG names another copy.")

set(names llvm-config)
foreach(release RANGE ${oldest_llvm} ${judging_llvm})
  list(PREPEND names llvm-config-${release})
endforeach()
find_program(LLVM_CONFIG NAMES ${names})
if(NOT LLVM_CONFIG)
  message(FATAL_ERROR "burin needs the libraries of LLVM ${oldest_llvm} or later. ${llvm_advice}")
endif()

function(llvm_query result)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE text OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(text)
  set(${result} ${text} PARENT_SCOPE)
endfunction()

llvm_query(LLVM_VERSION --version)
if(LLVM_VERSION VERSION_LESS oldest_llvm)
  message(FATAL_ERROR "burin needs LLVM ${oldest_llvm} or later, but ${LLVM_CONFIG} is ${LLVM_VERSION}. ${llvm_advice}")
endif()
if(BURIN_TESTS AND NOT LLVM_VERSION MATCHES "^${judging_llvm}\\.")
  message(WARNING "The tests are left out: they need LLVM ${judging_llvm}, but ${LLVM_CONFIG} is ${LLVM_VERSION}.")
  set(BURIN_TESTS OFF)
endif()
llvm_query(LLVM_INCLUDE_DIR --includedir)
llvm_query(LLVM_TOOLS_DIR --bindir)
llvm_query(llvm_library_dir --libdir)
if(NOT EXISTS ${LLVM_INCLUDE_DIR}/llvm/ADT/StringRef.h OR NOT EXISTS ${llvm_library_dir}/libLLVMSupport.a)
  message(FATAL_ERROR "${LLVM_CONFIG} comes without LLVM's headers or static libraries. ${llvm_advice}")
endif()

# Of the system libraries that LLVM lists, these are all that its utilities call. Older releases have the third.
llvm_query(llvm_system_libraries --link-static --system-libs)
list(FILTER llvm_system_libraries INCLUDE REGEX "^-l(z|zstd|tinfo)$")
list(TRANSFORM llvm_system_libraries REPLACE "^-l" "")
set(BURIN_SYSTEM_LIBRARIES stdc++ m ${llvm_system_libraries}) # what libburin.a needs of a program in C

# A portable build carries all but glibc inside it: see glibc-2.28.cmake.
if(BURIN_PORTABLE)
  list(TRANSFORM llvm_system_libraries REPLACE ".+" "${llvm_library_dir}/lib\\0.a")
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.a OUTPUT_VARIABLE cxx_runtime
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(BURIN_CARRIED_ARCHIVES ${llvm_system_libraries} ${cxx_runtime})
  set(BURIN_SYSTEM_LIBRARIES m pthread dl)
  list(APPEND llvm_system_libraries dl)
endif()

# An interface target for the static libraries of some LLVM components.
function(add_llvm_components name)
  llvm_query(libraries --link-static --libfiles ${ARGN})
  add_library(${name} INTERFACE)
  target_include_directories(${name} SYSTEM INTERFACE ${LLVM_INCLUDE_DIR})
  target_link_libraries(${name} INTERFACE ${libraries} ${llvm_system_libraries})
endfunction()

set(BURIN_LLVM_SUPPORT support binaryformat demangle)
add_llvm_components(llvm_support ${BURIN_LLVM_SUPPORT})
