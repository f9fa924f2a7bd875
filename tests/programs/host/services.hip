// printf, assert and malloc, as HIP's headers map them onto ROCm's device library.
#include "../hip/mini_hip.h"

extern "C" {
__device__ int printf(const char*, ...);
__device__ u64 __ockl_fprintf_stderr_begin();
__device__ u64 __ockl_fprintf_append_string_n(u64 message, const char* text, u64 length, u32 isLast);
__device__ u64 __ockl_fprintf_append_args(u64 message, u32 count, u64, u64, u64, u64, u64, u64, u64, u32 isLast);
__device__ u64 __ockl_dm_alloc(u64 size);
__device__ void __ockl_dm_dealloc(u64 address);
}

__device__ u64 append(u64 message, const char* text, bool isLast) {
  u64 length = 0;
  while (text[length++]) {
  }
  return __ockl_fprintf_append_string_n(message, text, length, isLast);
}

__device__ __attribute__((noinline)) void fail(const char* condition, u32 line, const char* function) {
  u64 message = append(__ockl_fprintf_stderr_begin(), "line %u: %s: Device-side assertion `%s' failed.\n", false);
  message = __ockl_fprintf_append_args(message, 1, line, 0, 0, 0, 0, 0, 0, false);
  append(append(message, function, false), condition, true);
  __builtin_trap();
}
#define assert(condition) (condition ? void() : fail(#condition, __LINE__, __func__))

/// The lanes' messages differ in length, and are longer than a packet.
extern "C" __global__ void prints(u32* out) {
  const u32 id = global_x();
  if (id % 3 == 1) return;
  const char* name = id % 2 ? "odd" : "an even number, whose name fills more than the seven words of one packet";
  out[id] =
      printf("%3u %s: %d %#llx %.3f %c %*d%%\n", id, name, -int(id), u64(id + 1) << 36, id / 8.0, 'a' + id % 26, 4, id);
}

extern "C" __global__ void holds(u32* out) {
  assert(out[global_x()] == 0);
  out[global_x()] = 1;
}

extern "C" __global__ void fails(u32* out) {
#line 100
  assert(global_x() != 70);
  out[global_x()] = 1;
}

/// Blocks of many sizes, and one too large for a slab.
__device__ u32 words_of(u32 id) { return id == 5 ? 5000 : 1 + id * 7 % 40; }
__device__ u32* blocks[128];

extern "C" __global__ void allocates(u32* out) {
  const u32 id = global_x();
  u32* block = blocks[id] = reinterpret_cast<u32*>(__ockl_dm_alloc(4 * words_of(id)));
  for (u32 i = 0; i < words_of(id); ++i) block[i] = id * 1000 + i;
  out[id] = u32(reinterpret_cast<u64>(block)) % 8 == 0;
}

/// Each work-item sums and frees the block of another.
extern "C" __global__ void frees(u32* out) {
  const u32 id = grid_threads() - 1 - global_x();
  u32 sum = 0;
  for (u32 i = 0; i < words_of(id); ++i) sum += blocks[id][i];
  out[id] = sum;
  __ockl_dm_dealloc(reinterpret_cast<u64>(blocks[id]));
}
