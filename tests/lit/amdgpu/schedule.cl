// Orders that hide latency and spare registers, and spills that come back early.
// RUN: %opencl %s -o %t.ll && %same-as-llc %t.ll
// RUN: %same-as-llc %t.ll --burin-flags=--max-vgprs=48
// RUN: burin -mcpu=gfx1100 %t.ll -o - | FileCheck %s
// RUN: burin -mcpu=gfx1100 --max-vgprs=48 %t.ll -o - | FileCheck %s --check-prefix=TIGHT

// The names of the passes that `schedule` took over from stand for it.
// RUN: burin -mcpu=gfx1100 %t.ll --disable=schedule -o %t.off.s
// RUN: burin -mcpu=gfx1100 %t.ll --disable=sink,interleave -o - | diff - %t.off.s
// RUN: burin -mcpu=gfx1100 %t.ll --print-after=interleave -o - 2>&1 | grep 'after schedule'

#define UNROLLED(i, count) _Pragma("unroll") for (int i = 0; i < (count); ++i)

// Each load is used at once in the source, yet all are under way before the first wait.
// CHECK-LABEL: batch:
// CHECK: s_waitcnt vmcnt(11)
KERNEL batch(global uint* out, global const uint* in) {
  uint sum = 0;
  UNROLLED(i, 12) sum = sum * 3 ^ in[LANE + 67 * i];
  out[LANE] = sum;
}

// The source loads everything first, which would not fit.
// TIGHT-LABEL: stream:
// TIGHT-NOT: scratch_
KERNEL stream(global uint* out, global const uint* in) {
  uint loaded[80], sum = 0;
  UNROLLED(i, 80) loaded[i] = in[LANE + 5 * i];
  UNROLLED(i, 80) sum = sum * 3 ^ loaded[i];
  out[LANE] = sum;
}

// More weights than registers are needed on each round. A reload is waited for with later ones in flight.
// TIGHT-LABEL: weights:
// TIGHT: scratch_load
// TIGHT: s_waitcnt vmcnt({{[1-9]}})
// TIGHT: s_cbranch
KERNEL weights(global uint* out, global const uint* in) {
  uint weights[64], sum = LANE;
  UNROLLED(i, 64) weights[i] = in[LANE + 5 * i];
  _Pragma("nounroll") for (uint round = 0; round <= in[0] % 4; ++round) UNROLLED(i, 64) sum = sum * 3 ^ weights[i];
  out[LANE] = sum;
}

// A barrier's mask says what may cross it. Here the second load wants to go up, past the first one's wait.
#define AROUND_BARRIER(name, mask)                                                                                     \
  KERNEL name(global uint* out, global const uint* in) {                                                               \
    uint first = ~in[LANE];                                                                                            \
    __builtin_amdgcn_sched_barrier(mask);                                                                              \
    out[LANE] = first * in[LANE + 67];                                                                                 \
  }
// CHECK-LABEL: loads_cross:
// CHECK-COUNT-2: global_load_b32
// CHECK: v_xor_b32
AROUND_BARRIER(loads_cross, 0x20)
// CHECK-LABEL: others_cross:
// CHECK: global_load_b32
// CHECK-NOT: global_load_b32
// CHECK: v_xor_b32
// CHECK: global_load_b32
AROUND_BARRIER(others_cross, 0x7cc)
// CHECK-LABEL: nothing_crosses:
// CHECK: global_load_b32
// CHECK-NOT: global_load_b32
// CHECK: v_xor_b32
// CHECK: global_load_b32
AROUND_BARRIER(nothing_crosses, 0)

// Groups are followed even where they lose: left alone, the three loads would go first.
// CHECK-LABEL: groups:
// CHECK: global_load_b32
// CHECK-NOT: global_load_b32
// CHECK: global_store_b32
// CHECK-COUNT-2: global_load_b32
// CHECK-COUNT-2: global_store_b32
KERNEL groups(global uint* restrict out, global const uint* restrict in) {
  uint first = in[LANE], second = in[LANE + 67], third = in[LANE + 134];
  out[LANE] = first * 3;
  out[LANE + 256] = second * 5;
  out[LANE + 512] = third * 7;
  __builtin_amdgcn_sched_group_barrier(0x20, 1, 0);
  __builtin_amdgcn_sched_group_barrier(0x40, 1, 0);
  __builtin_amdgcn_sched_group_barrier(0x20, 2, 0);
  __builtin_amdgcn_sched_group_barrier(0x40, 2, 0);
}
