// The little of the HIP device API these kernels need, on clang builtins. No ROCm headers.
#pragma once
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define BOUNDS(n) __attribute__((amdgpu_flat_work_group_size(1, n)))
using u32 = unsigned;
using u64 = unsigned long long;
using half = _Float16;
using half2 = half __attribute__((ext_vector_type(2)));
using half8 = half __attribute__((ext_vector_type(8)));

__device__ inline u32 thread_x() { return __builtin_amdgcn_workitem_id_x(); }
__device__ inline u32 thread_y() { return __builtin_amdgcn_workitem_id_y(); }
__device__ inline u32 block_x() { return __builtin_amdgcn_workgroup_id_x(); }
__device__ inline u32 block_y() { return __builtin_amdgcn_workgroup_id_y(); }
__device__ inline u32 block_size() { return __builtin_amdgcn_workgroup_size_x(); }
__device__ inline u32 grid_threads() { return __builtin_amdgcn_grid_size_x(); }
__device__ inline u32 global_x() { return block_x() * block_size() + thread_x(); }
__device__ inline u32 wave_size() { return __builtin_amdgcn_wavefrontsize(); }
__device__ inline u32 lane() { return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)); }
__device__ inline u64 ballot(bool p) { return __builtin_amdgcn_ballot_w64(p); }
__device__ inline void sync() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
template <class T>
__device__ T shuffle(T v, u32 from) {
  struct Words {
    int w[sizeof(T) / 4];
  } x = __builtin_bit_cast(Words, v);
  for (int& w : x.w) w = __builtin_amdgcn_ds_bpermute(from * 4, w);
  return __builtin_bit_cast(T, x);
}
template <class T>
__device__ T atomic_add(T* p, T v) {
  return __hip_atomic_fetch_add(p, v, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}
template <class T>
__device__ T atomic_cas(T* p, T expected, T v) {
  __hip_atomic_compare_exchange_strong(p, &expected, v, __ATOMIC_RELAXED, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  return expected;
}
