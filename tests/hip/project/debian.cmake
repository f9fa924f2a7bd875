# A toolchain file for Debian 12's HIP 5.2 with clang 22. ROCM_DEVICE_LIB_PATH names the folder of ROCm's bitcode.
set(CMAKE_HIP_COMPILER clang++-22)
set(CMAKE_HIP_FLAGS_INIT "--rocm-path=/usr --rocm-device-lib-path=$ENV{ROCM_DEVICE_LIB_PATH} -D__HIP_PLATFORM_AMD__ \
-Wno-missing-template-arg-list-after-template-kw")
set(CMAKE_HIP_IMPLICIT_INCLUDE_DIRECTORIES /usr/include) # naming it in a flag would spoil the order of the search
set(AMDDeviceLibs_DIR $ENV{ROCM_DEVICE_LIB_PATH}/../../cmake/AMDDeviceLibs)

# Before 3.28, CMake looks for HIP's package in lib/cmake alone. Debian has it under the machine's name.
file(GLOB packages /usr/lib/*-linux-gnu/cmake)
set(CMAKE_HIP_COMPILER_ROCM_ROOT ${CMAKE_BINARY_DIR}/rocm)
file(MAKE_DIRECTORY ${CMAKE_HIP_COMPILER_ROCM_ROOT}/lib)
file(CREATE_LINK ${packages} ${CMAKE_HIP_COMPILER_ROCM_ROOT}/lib/cmake SYMBOLIC)
set(amd_comgr_DIR ${packages}/amd_comgr)

# That package looks for clang's files where ROCm would have them.
execute_process(COMMAND ${CMAKE_HIP_COMPILER} -print-resource-dir OUTPUT_VARIABLE resources
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(HIP_CLANG_INCLUDE_PATH ${resources}/include/cuda_wrappers CACHE PATH "")
