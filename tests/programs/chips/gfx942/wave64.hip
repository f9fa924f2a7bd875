// Moves across all 64 lanes, dot products, and results that the next instruction needs at once.
#include "../../hip/mini_hip.h"
using short2 = short __attribute__((ext_vector_type(2)));
extern "C" __global__ void moves(const int* in, int* out) {
  int v = in[global_x()], w = in[global_x() + 999], *to = out + 16 * global_x();
  int sum = v + __builtin_amdgcn_update_dpp(0, v, 0x111, 0xf, 0xf, true); // row_shr:1
  sum += __builtin_amdgcn_update_dpp(0, sum, 0x142, 0xa, 0xf, false);     // row_bcast:15
  sum += __builtin_amdgcn_update_dpp(0, sum, 0x143, 0xc, 0xf, false);     // row_bcast:31
  *to++ = __builtin_amdgcn_readlane(sum, 63) + sum;
  *to++ = __builtin_amdgcn_update_dpp(w, v, 0x130, 0xf, 0xf, false); // wave_shl:1
  *to++ = __builtin_amdgcn_update_dpp(w, v, 0x13c, 0xf, 0x7, false); // wave_ror:1
  *to++ = __builtin_amdgcn_update_dpp(w, v, 0x155, 0xf, 0xf, false); // row_newbcast:5
  *to++ = __builtin_amdgcn_readlane(v, __builtin_amdgcn_readfirstlane(w * 3) & 63);
  *to++ = in[__builtin_amdgcn_readfirstlane(v & 255) + thread_x()];
  *to++ = shuffle(v, 63 - lane()) + __builtin_amdgcn_ds_permute(4 * (lane() ^ 33), w);
  *to++ = __builtin_amdgcn_ds_swizzle(v, 0x101f);
  if (v & 1) *to++ = __builtin_amdgcn_update_dpp(w, v + w, 0x121, 0xf, 0xf, false) + __builtin_ctzll(ballot(v > w));
}
extern "C" __global__ void dots(const int* in, const half2* halves, int* out, float* sums) {
  int v = in[global_x()], w = in[global_x() + 999];
  int sum = __builtin_amdgcn_sdot4(v, w, __builtin_amdgcn_sdot4(w, w, 5, false), true);
  sum = __builtin_amdgcn_udot8(sum, v, sum, false) ^ __builtin_amdgcn_sdot8(v, w, sum, false);
  out[global_x()] = __builtin_amdgcn_sdot2(__builtin_bit_cast(short2, sum), __builtin_bit_cast(short2, w), v, false);
  half2 a = halves[global_x()], b = halves[global_x() + 999];
  sums[global_x()] = __builtin_amdgcn_rcpf(4 + __builtin_amdgcn_fdot2(a, -b, 20, false)) * 3;
}
