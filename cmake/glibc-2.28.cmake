# A toolchain file: programs and libraries that need nothing but glibc 2.28, the oldest that ROCm's systems have.
# BURIN_PORTABLE names the folder into which `scripts/install package` put conda-forge's GCC, sysroot and LLVM.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES BURIN_PORTABLE)
set(CMAKE_C_COMPILER ${BURIN_PORTABLE}/bin/x86_64-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${BURIN_PORTABLE}/bin/x86_64-conda-linux-gnu-g++)
set(LLVM_CONFIG ${BURIN_PORTABLE}/bin/llvm-config CACHE FILEPATH "")
set(BURIN_MOLD OFF CACHE FILEPATH "") # the toolchain's own linker knows its sysroot

# conda-forge's specs would write that folder into every file, as a path for the loader to search. GCC's own do not.
set(builtin_specs ${CMAKE_BINARY_DIR}/builtin.specs)
execute_process(COMMAND ${CMAKE_C_COMPILER} -dumpspecs OUTPUT_FILE ${builtin_specs} COMMAND_ERROR_IS_FATAL ANY)
set(link_flags "\"-specs=${builtin_specs}\" -pthread -static-libstdc++ -static-libgcc")
set(CMAKE_SHARED_LINKER_FLAGS_INIT ${link_flags})
set(CMAKE_MODULE_LINKER_FLAGS_INIT ${link_flags})
# libstdc++ refers to the functions of threads weakly, so a static link would leave some of them null.
set(CMAKE_EXE_LINKER_FLAGS_INIT "${link_flags} -Wl,--whole-archive,-lpthread,--no-whole-archive")
