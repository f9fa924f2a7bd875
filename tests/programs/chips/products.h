// Kernels that feed a matrix instruction's result to the next one as its addend and as a factor, then to other code.
#pragma once
#include "../hip/mini_hip.h"
template <class T, int N>
using Vector = T __attribute__((ext_vector_type(N)));

/// The factor's first bytes are replaced by a few bits of the sum, which keeps a float small.
template <class Factor, class Sum>
__device__ Factor mixed(Factor factor, const Sum& sum) {
  u32 word;
  __builtin_memcpy(&word, &sum, 4);
  word &= 0x80000000;
  __builtin_memcpy(&factor, &word, 4);
  return factor;
}

#define PRODUCT(name, Factor, Sum, call)                                                                               \
  extern "C" __global__ BOUNDS(64) void name(const Factor* in, Sum* out) {                                             \
    Factor x = in[thread_x()], y = in[thread_x() + 64];                                                                \
    auto product = [](Factor a, Factor b, Sum c) { return Sum(call); };                                                \
    Sum sum = product(y, x, product(x, y, Sum{}));                                                                     \
    sum = product(mixed(x, sum), y, out[thread_x()]);                                                                  \
    for (int i = 0; i < 2 + (block_x() & 1); ++i) sum = product(x, in[thread_x() + i], sum);                           \
    out[thread_x()] = sum + sum;                                                                                       \
  }
