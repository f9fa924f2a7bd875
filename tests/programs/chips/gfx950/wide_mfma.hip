// The MFMAs that gfx950 adds: deeper ones, and those of 8, 6 and 4 bits with and without scales.
#include "../products.h"
using F4 = Vector<float, 4>;
using F16 = Vector<float, 16>;
using I4 = Vector<int, 4>;
using I8 = Vector<int, 8>;
using B8 = Vector<__bf16, 8>;
#define MFMA(name, Factor, Sum) PRODUCT(name, Factor, Sum, __builtin_amdgcn_mfma_##name(a, b, c, 0, 0, 0))
MFMA(f32_16x16x32_f16, half8, F4)
MFMA(f32_32x32x16_bf16, B8, F16)
MFMA(i32_16x16x64_i8, I4, I4)
#define SCALED(shape, ...) __builtin_amdgcn_mfma_scale_f32_##shape##_f8f6f4(a, b, c, __VA_ARGS__)
__device__ int scales() { return 0x7e7f807d + thread_x() % 3 * 0x01010101; }
PRODUCT(bytes, I8, F4, SCALED(16x16x128, 0, 1, 1, scales(), 2, scales()))
PRODUCT(sixes, I8, F16, SCALED(32x32x64, 2, 3, 3, scales(), 0, scales()))
PRODUCT(nibbles_by_bytes, I8, F16, SCALED(32x32x64, 4, 0, 0, scales(), 0, scales()))
PRODUCT(unscaled_nibbles, I8, F4, SCALED(16x16x128, 4, 4, 0, 0, 0, 0))
