# LLVM 22, found through llvm-config: its CMake package insists on libraries that burin never links.
find_program(LLVM_CONFIG NAMES llvm-config-22 llvm-config REQUIRED)

function(llvm_query result)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE text OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(text)
  set(${result} ${text} PARENT_SCOPE)
endfunction()

llvm_query(LLVM_VERSION --version)
if(NOT LLVM_VERSION MATCHES "^22\\.")
  message(FATAL_ERROR "burin needs LLVM 22, but ${LLVM_CONFIG} is ${LLVM_VERSION}. Set LLVM_CONFIG.")
endif()
llvm_query(LLVM_INCLUDE_DIR --includedir)
llvm_query(LLVM_TOOLS_DIR --bindir)

# An interface target for the static libraries of some LLVM components.
function(add_llvm_components name)
  llvm_query(libraries --link-static --libfiles ${ARGN})
  add_library(${name} INTERFACE)
  target_include_directories(${name} SYSTEM INTERFACE ${LLVM_INCLUDE_DIR})
  target_link_libraries(${name} INTERFACE ${libraries} z zstd)
endfunction()

set(BURIN_LLVM_SUPPORT support binaryformat demangle)
set(BURIN_SYSTEM_LIBRARIES stdc++ m z zstd) # for a program in C
add_llvm_components(llvm_support ${BURIN_LLVM_SUPPORT})
