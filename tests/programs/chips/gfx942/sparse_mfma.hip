// Sparse products, whose second factor is twice as long as the first and whose sum stays in place.
#include "../products.h"
using F4 = Vector<float, 4>;
using F16 = Vector<float, 16>;
using I4 = Vector<int, 4>;
using I2 = Vector<int, 2>;
using H4 = Vector<half, 4>;
using S4 = Vector<short, 4>;

template <class T, int N>
__device__ Vector<T, 2 * N> joined(Vector<T, N> low, Vector<T, N> high) {
  Vector<T, 2 * N> both;
  for (int i = 0; i < N; ++i) both[i] = low[i], both[N + i] = high[i];
  return both;
}

/// Each four bits name two of four places, in rising order.
__device__ inline int places() { return thread_x() & 1 ? 0x9c4ed894 : 0x48de9c4e; }

#define SMFMAC(name, Factor, Sum, ...)                                                                                 \
  PRODUCT(name, Factor, Sum, __builtin_amdgcn_smfmac_##name(a, joined(b, a), c, places(), __VA_ARGS__))
SMFMAC(f32_16x16x32_f16, H4, F4, 0, 1)
SMFMAC(f32_32x32x16_bf16, S4, F16, 0, 0)
SMFMAC(i32_16x16x64_i8, I2, I4, 0, 1)
SMFMAC(f32_32x32x32_fp8_bf8, I2, F16, 0, 0)
