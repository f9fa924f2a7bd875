// Inline assembly: vector and scalar operands, tied ones, constants, pairs and a clobber.
#include "mini_hip.h"
extern "C" __global__ void mixed(const u32 *in, u32 *out, u32 n) {
  u32 v = in[global_x()], w = in[global_x() + 999], *to = out + 8 * global_x(), r, s;
  asm("v_add3_u32 %0, %1, %2, %3" : "=v"(r) : "v"(v), "s"(n), "n"(7));
  *to++ = r;
  asm("s_mul_i32 %0, %1, %1" : "=s"(s) : "s"(__builtin_amdgcn_readfirstlane(n)));
  *to++ = s + w;
  u64 wide;
  asm("v_lshlrev_b64 %0, 5, %1" : "=v"(wide) : "v"(u64(v) << 20 | w));
  *to++ = wide >> 32, *to++ = wide;
  if (v & 1) {
    asm("v_xor_b32 %0, %0, %1\n\tv_lshlrev_b32 %0, 3, %0" : "+v"(r) : "v"(w));
    *to++ = r;
  }
  asm volatile("v_mov_b32 v1, %1\n\tv_sub_nc_u32 %0, v1, %2" : "=v"(r) : "v"(v), "v"(w) : "v1");
  *to++ = r ^ v ^ w;
}
