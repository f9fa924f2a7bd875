// Stacks of unknown depth, and LDS whose size the launch gives.
#include "mini_hip.h"
__device__ __attribute__((noinline)) int weigh(const int *values, u32 count) {
  int sum = 0;
  for (u32 i = 0; i < count; ++i) sum = sum * 3 + values[(i * 5) % count];
  return sum;
}
// Each level has an array whose size differs between lanes, and which must survive the levels below it.
__device__ __attribute__((noinline)) int nest(const int *in, u32 count, int depth) {
  int *copy = (int *)__builtin_alloca(count * sizeof(int));
  for (u32 i = 0; i < count; ++i) copy[i] = in[i] + depth;
  int below = depth > 0 ? nest(copy, count / 2 + 1, depth - 1 - (copy[0] & 1)) : 1;
  return below ^ weigh(copy, count);
}
extern "C" __global__ void nested(const int *in, int *out, int depth) {
  out[global_x()] = nest(in + global_x(), 2 + thread_x() % 7, depth);
}

__device__ __attribute__((noinline)) u64 odd(u64 n, int steps);
__device__ __attribute__((noinline)) u64 even(u64 n, int steps) { return steps ? n + (n & 2 ? odd : even)(n / 2, steps - 1) : n; }
__device__ u64 odd(u64 n, int steps) { return steps ? n ^ even(3 * n + thread_x(), steps - 1) : block_x(); }
extern "C" __global__ void mutual(const u64 *in, u64 *out) { out[global_x()] = even(in[global_x()], thread_x() % 6); }

extern __shared__ float spare[];
__device__ __attribute__((noinline)) float mirrored() { return spare[block_size() - 1 - thread_x()]; }
extern "C" __global__ void reverse(const float *in, float *out) {
  __shared__ float first[3];
  if (thread_x() < 3) first[thread_x()] = in[thread_x()];
  spare[thread_x()] = in[global_x()];
  sync();
  out[global_x()] = mirrored() + first[thread_x() % 3];
}
