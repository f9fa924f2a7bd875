// One lane updates an address that all share, and each lane still gets what it would have seen.
// RUN: %opencl -O1 %s -o %t.ll && %same-as-llc %t.ll
// RUN: %opencl -O1 -mwavefrontsize64 %s -o %t64.ll && %same-as-llc %t64.ll
// RUN: burin -mcpu=gfx1100 %t.ll -o - | FileCheck %s
#define UPDATE(name, address, value) __atomic_fetch_##name(address, value, __ATOMIC_RELAXED)
// The lanes of one wave, so that their order is the only one that shows.
#define SOME (LANE < 32 && LANE % 3 != 0)

// CHECK-LABEL: one_value:
// CHECK: s_bcnt1_i32_b32
// CHECK: v_mbcnt_lo
KERNEL one_value(global uint* out, global uint* words, global ulong* wide) {
  global uint* own = words + 4 * __builtin_amdgcn_workgroup_id_x();
  if (!SOME) return;
  out[ID] = UPDATE(add, own, 5U) ^ UPDATE(xor, own + 1, 9U) * 3 ^ UPDATE(or, own + 2, 0x70U) * 5 ^
            UPDATE(max, own + 3, 1U << 31) * 7 ^
            UPDATE(sub, wide + __builtin_amdgcn_workgroup_id_x(), 0x180000001UL) >> 9;
}

// CHECK-LABEL: many_values:
// CHECK: v_readlane_b32
KERNEL many_values(global int* out, global int* words) {
  global int* own = words + 3 * __builtin_amdgcn_workgroup_id_x();
  const int x = scramble(ID);
  if (SOME) out[ID] = UPDATE(sub, own, x) ^ UPDATE(min, own + 1, x) >> 3 ^ UPDATE(and, own + 2, x | 0xffff00) >> 1;
}

// CHECK-LABEL: left_alone:
// CHECK-NOT: v_mbcnt
// CHECK: s_endpgm
KERNEL left_alone(global uint* words) {
  UPDATE(add, words + 1 + LANE % 4, 1U);
  if (LANE == 0) UPDATE(add, words, 1U);
}
