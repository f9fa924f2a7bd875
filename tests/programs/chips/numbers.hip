// What gfx942 and gfx12 both add: 8-bit floats, and atomics on floats. Then pairs of floats, and floats that are uniform.
#include "../hip/mini_hip.h"
using float2 = float __attribute__((ext_vector_type(2)));
extern "C" __global__ void fp8(const float* in, int* packed, float2* wide) {
  float a = in[global_x()], b = in[global_x() + 999];
  int low = __builtin_amdgcn_cvt_pk_fp8_f32(a, b, packed[global_x()], false);
  int both = __builtin_amdgcn_cvt_pk_bf8_f32(b * 64, a, low, true);
  int noisy = __builtin_amdgcn_cvt_sr_fp8_f32(a + b, global_x() * 0x9e3779b9, both, 1);
  packed[global_x()] = __builtin_amdgcn_cvt_sr_bf8_f32(a, global_x() * 0x9e3779b9, noisy, 2);
  wide[3 * global_x()] = __builtin_amdgcn_cvt_pk_f32_fp8(both, false);
  wide[3 * global_x() + 1] = __builtin_amdgcn_cvt_pk_f32_bf8(both, true);
  wide[3 * global_x() + 2] = {__builtin_amdgcn_cvt_f32_fp8(noisy, 1), __builtin_amdgcn_cvt_f32_bf8(noisy, 3)};
}
extern "C" __global__ void sums(const float* in, float* single, double* wide) {
  __shared__ float shared[64];
  shared[thread_x() % 64] = 0;
  sync();
  float value = in[global_x()];
  atomic_add(&shared[thread_x() % 16], value);
  atomic_add(&wide[thread_x() % 32], double(value));
  sync();
  atomic_add(&single[thread_x() % 8], shared[thread_x() % 16]);
}
extern "C" __global__ void pairs(const float2* in, float2* out, float scale, float bias) {
  float2 a = in[global_x()], b = in[global_x() + 999];
  float uniform = __builtin_fmaxf(scale * bias + 1, __builtin_floorf(bias)) + float(block_x());
  out[global_x()] = (a.yx * -b + uniform) * a.xx - b * 2.0f + __builtin_elementwise_maximum(a, b);
}
