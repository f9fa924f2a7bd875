// Each WMMA instruction. Results feed the next product as the addend, and as a factor.
#include "mini_hip.h"
template <class T, int N> using Vector = T __attribute__((ext_vector_type(N)));
#if __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32)
#define WMMA(name) __builtin_amdgcn_wmma_##name##_w32
constexpr int kRows = 8;
#else
#define WMMA(name) __builtin_amdgcn_wmma_##name##_w64
constexpr int kRows = 4;
#endif
using Floats = Vector<float, kRows>;
using Ints = Vector<int, kRows>;
using Halves = Vector<half, 2 * kRows>;
using Shorts = Vector<short, 2 * kRows>;
// All rows of 16 lanes hold the same factors.
__device__ inline u32 row() { return thread_x() % 16; }

extern "C" __global__ void halves(const Vector<half, 16> *in, Floats *wide, Halves *narrow) {
  auto a = in[row()], b = in[16 + row()];
  wide[global_x()] = WMMA(f32_16x16x16_f16)(b, a, WMMA(f32_16x16x16_f16)(a, b, Floats{}));
  // Only the halves that the last argument names are defined.
  narrow[global_x()].even = Halves(WMMA(f16_16x16x16_f16)(a, b, narrow[global_x()], false)).even;
  narrow[global_x()].odd = Halves(WMMA(f16_16x16x16_f16)(b, a, narrow[global_x()], true)).odd;
}
extern "C" __global__ void bfloats(const Vector<short, 16> *in, Floats *wide, Shorts *narrow) {
  auto a = in[row()], b = in[16 + row()];
  wide[global_x()] = WMMA(f32_16x16x16_bf16)(a, b, wide[global_x()]);
  narrow[global_x()].odd = Shorts(WMMA(bf16_16x16x16_bf16)(a, b, narrow[global_x()], true)).odd;
}
extern "C" __global__ void integers(const Vector<int, 4> *in, Ints *out) {
  auto a = in[row()], b = in[16 + row()];
  Ints first = WMMA(i32_16x16x16_iu8)(true, a, false, b, out[global_x()], true);
  Ints second = WMMA(i32_16x16x16_iu4)(false, a.xy, true, b.zw, first, false);
  out[global_x()] = WMMA(i32_16x16x16_iu4)(true, second.xy, true, b.xy, first, false);
}
