// Moves between lanes, in uniform and in divergent code.
#include "mini_hip.h"
extern "C" __global__ void moves(const int *in, int *out) {
  int v = in[global_x()], w = in[global_x() + 999], *to = out + 16 * global_x();
  *to++ = __builtin_amdgcn_update_dpp(w, v, 0x111, 0xf, 0xf, false); // row_shr:1
  *to++ = __builtin_amdgcn_update_dpp(w, v, 0x103, 0xf, 0xf, true);  // row_shl:3
  *to++ = __builtin_amdgcn_update_dpp(w, v, 0x1b, 0xd, 0x6, false);  // quad_perm, in some rows and banks
  *to++ = v + __builtin_amdgcn_update_dpp(0, v, 0x164, 0xf, 0xf, true); // row_xmask:4
  *to++ = __builtin_amdgcn_mov_dpp8(v, 0x53977);
  *to++ = __builtin_amdgcn_permlane16(w, v, 0x13572468, 0xfedcba90, false, false);
  *to++ = __builtin_amdgcn_permlanex16(w, v, 0x76543210, 0xfedcba98, true, false);
  *to++ = __builtin_amdgcn_ds_swizzle(v, 0x101f);
  *to++ = __builtin_amdgcn_readlane(v, 17);
  *to++ = __builtin_popcountll(ballot(v > w));
  if (v & 1) {
    *to++ = __builtin_amdgcn_update_dpp(w, v, 0x121, 0xf, 0xf, false); // row_ror:1
    *to++ = __builtin_amdgcn_permlanex16(w, v, 0x76543210, 0xfedcba98, false, true);
    *to++ = __builtin_amdgcn_readfirstlane(w);
    *to++ = __builtin_ctzll(ballot(true));
  }
}
