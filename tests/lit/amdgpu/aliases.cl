// A load passes a store only where they cannot overlap.
// RUN: %opencl -O1 -fno-strict-aliasing %s -o %t.ll && %same-as-llc %t.ll
// RUN: burin -mcpu=gfx1100 %t.ll -o - | FileCheck %s

// Each lane has its own 16 words, so that nothing races. The indices are made of what no compiler can know.
#define AROUND_STORE(name, stored, loaded)                                                                             \
  KERNEL name(global uint* out, global const uint* in) {                                                               \
    local uint words[2048];                                                                                            \
    for (int n = 0; n < 32; ++n) words[LANE * 16 + n % 16 + n / 16 * 1024] = n;                                        \
    uint x = in[LANE], i = LANE * 16 + (x & 12), j = LANE * 16 + (x >> 4 & 12);                                        \
    synchronize();                                                                                                     \
    words[stored] = words[i + 3] * x;                                                                                  \
    out[LANE] = words[loaded];                                                                                         \
    synchronize();                                                                                                     \
    out[LANE + 64] = words[x & 2047];                                                                                  \
  }
// CHECK-LABEL: other_field:
// CHECK: s_barrier
// CHECK-NOT: ds_store
// CHECK-COUNT-2: ds_load_b32
// CHECK: ds_store_b32
// CHECK: s_barrier
AROUND_STORE(other_field, i, j + 1)
// CHECK-LABEL: other_half:
// CHECK: s_barrier
// CHECK-NOT: ds_store
// CHECK-COUNT-2: ds_load_b32
// CHECK: ds_store_b32
// CHECK: s_barrier
AROUND_STORE(other_half, i, j + 1024)
// CHECK-LABEL: same_field:
// CHECK: s_barrier
// CHECK: ds_store_b32
// CHECK: ds_load_b32
// CHECK: s_barrier
AROUND_STORE(same_field, i + 1, j + 1)

// CHECK-LABEL: restricted:
// CHECK-COUNT-2: global_load_b32
// CHECK-COUNT-2: global_store_b32
KERNEL restricted(global uint* restrict a, global uint* restrict b) {
  a[LANE] *= 3;
  b[LANE] *= 5;
}
// CHECK-LABEL: unrestricted:
// CHECK: global_store_b32
// CHECK: global_load_b32
KERNEL unrestricted(global uint* a, global uint* b) {
  a[LANE] *= 3;
  b[LANE] *= 5;
}
