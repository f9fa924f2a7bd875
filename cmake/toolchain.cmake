# Compiler settings that every target shares.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_program(BURIN_CCACHE ccache)
if(BURIN_CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${BURIN_CCACHE}) # for precompiled headers
endif()
find_program(BURIN_MOLD mold)
if(BURIN_MOLD)
  add_link_options(-fuse-ld=mold)
endif()

if(NOT CMAKE_BUILD_TYPE) # in a project that has none, burin would be several times slower
  add_compile_options(-O2 -DNDEBUG)
endif()
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${BURIN_WERROR}>:-Werror>)

option(BURIN_INSTRUMENT "Add sanitizers and libFuzzer's counters, with clang: see scripts/instrumented" OFF)
option(BURIN_COVERAGE "Add llvm-cov's counters to those" OFF)
if(BURIN_INSTRUMENT)
  set(instruments -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=vptr -fno-sanitize-recover=all)
  if(BURIN_COVERAGE) # The command skips its exit handlers, so the counters go straight to their file.
    list(APPEND instruments -fprofile-instr-generate=${PROJECT_BINARY_DIR}/profiles/%m.profraw -fprofile-continuous
         -fcoverage-mapping)
  endif()
  add_compile_options(-O1 ${instruments} -D_GLIBCXX_ASSERTIONS "SHELL:-Xclang -fno-pch-timestamp")
  add_compile_options(-Wno-deprecated-declarations) # clang reports those inside libstdc++ 12
  add_link_options(${instruments})
endif()
