// gfx90a's MFMAs of each type and duration.
#include "../products.h"
using F4 = Vector<float, 4>;
using F16 = Vector<float, 16>;
using I4 = Vector<int, 4>;
using I16 = Vector<int, 16>;
using D4 = Vector<double, 4>;
using H4 = Vector<half, 4>;
using S2 = Vector<short, 2>;
using S4 = Vector<short, 4>;
#define MFMA(name, Factor, Sum, ...) PRODUCT(name, Factor, Sum, __builtin_amdgcn_mfma_##name(a, b, c, __VA_ARGS__))
MFMA(f32_4x4x1f32, float, F4, 2, 3, 3)
MFMA(f32_16x16x4f32, float, F4, 0, 0, 0)
MFMA(f32_32x32x8f16, H4, F16, 0, 0, 0)
MFMA(f32_16x16x2bf16, S2, F16, 0, 0, 1)
MFMA(f32_32x32x4bf16, S2, F16, 0, 0, 0)
MFMA(f32_16x16x16bf16_1k, S4, F4, 0, 0, 0)
MFMA(i32_16x16x16i8, int, I4, 0, 0, 0)
MFMA(i32_32x32x8i8, int, I16, 0, 0, 0)
MFMA(f64_16x16x4f64, double, D4, 0, 0, 0)
MFMA(f64_4x4x4f64, double, double, 0, 0, 0)
