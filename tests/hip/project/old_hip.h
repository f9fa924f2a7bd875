// Lets Debian's HIP 5.2 and rocPRIM 5.3 meet clang 22, newer chips and a current device library.
#pragma once

#include <chrono>
#include <iostream>

#ifdef __GFX9__
#define __AMDGCN_WAVEFRONT_SIZE 64
#else
#define __AMDGCN_WAVEFRONT_SIZE 32
// rocPRIM takes any chip after gfx1031 to have the broadcasts of gfx9.
#define ROCPRIM_DISABLE_DPP
#define ROCPRIM_DETAIL_USE_DPP false
#endif
#define __llvm_amdgcn_rcp_f16(x) (1 / (x))
#define __llvm_amdgcn_rcp_2f16(x) (x) // only so that the header parses: nothing here calls it

#include <hip/hip_runtime.h>

// The device library no longer has this. The strongest fence serves for all.
extern "C" __device__ inline void __atomic_work_item_fence(__cl_mem_fence_flags, __memory_order, __memory_scope) {
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent");
}
