// Each dense WMMA of gfx12.
#include "../products.h"
using F8 = Vector<float, 8>;
using I8 = Vector<int, 8>;
using I2 = Vector<int, 2>;
using S8 = Vector<short, 8>;
#define WMMA(name, Factor, Sum, ...) PRODUCT(name, Factor, Sum, __builtin_amdgcn_wmma_##name##_w32_gfx12(__VA_ARGS__))
WMMA(f32_16x16x16_f16, half8, F8, a, b, c)
WMMA(f32_16x16x16_bf16, S8, F8, a, b, c)
WMMA(f16_16x16x16_f16, half8, half8, a, b, c)
WMMA(bf16_16x16x16_bf16, S8, S8, a, b, c)
WMMA(i32_16x16x16_iu8, I2, I8, true, a, false, b, c, true)
WMMA(i32_16x16x16_iu4, int, I8, false, a, true, b, c, false)
WMMA(i32_16x16x32_iu4, I2, I8, true, a, true, b, c, false)
WMMA(f32_16x16x16_fp8_bf8, I2, F8, a, b, c)
