// LDS accesses at constant distances from one address go in twos, unless something that may alias them comes between.
// RUN: %opencl -O1 %s -o %t.ll && %same-as-llc %t.ll
// RUN: %same-as-llc %t.ll --burin-flags=--max-vgprs=12
// RUN: %check-amdgpu-output %t.ll
// RUN: burin -mcpu=gfx1100 %t.ll -o - | FileCheck %s
// RUN: %opencl -mcpu=gfx942 -O1 %s -o %t.ll && %same-as-llc %t.ll
// RUN: %check-amdgpu-output --flags=-mcpu=gfx942 %t.ll

// CHECK-LABEL: near_and_far:
// CHECK-DAG: ds_store_2addr_b32
// CHECK-DAG: ds_store_2addr_stride64_b64
// CHECK: s_barrier
// CHECK-DAG: ds_load_2addr_b32
// CHECK-DAG: ds_load_2addr_stride64_b64
KERNEL near_and_far(global ulong* out) {
  local ulong tile[2048];
  local uint* words = (local uint*)tile;
  words[LANE] = scramble(ID);
  words[LANE + 65] = scramble(~ID);
  tile[LANE + 128] = scramble64(ID);
  tile[LANE + 1024] = scramble64(~ID);
  synchronize();
  const uint other = LANE ^ 9;
  out[ID] = (words[other + 65] - words[other]) * (tile[other + 1024] - tile[other + 128]);
}

// One addition brings both pairs within reach of their offsets.
// CHECK-LABEL: beyond_reach:
// CHECK-COUNT-2: ds_store_2addr_b32
// CHECK-COUNT-2: ds_load_2addr_b32
KERNEL beyond_reach(global uint* out) {
  local uint tile[2048];
  for (uint i = 0; i < 4; ++i) tile[LANE + 1025 + 65 * i] = scramble(ID + i);
  synchronize();
  uint sum = 0;
  for (uint i = 0; i < 4; ++i) sum ^= tile[(LANE ^ 5) + 1025 + 65 * i] >> i;
  out[ID] = sum;
}

// The accesses at `either` meet one of those around them.
// CHECK-LABEL: kept_apart:
KERNEL kept_apart(global uint* out) {
  local uint tile[128];
  const uint either = LANE + (scramble(ID) & 64);
  tile[LANE] = 1;
  tile[LANE + 64] = 2;
  synchronize();
  const uint before = tile[LANE];
  tile[either] = scramble(~ID);
  const uint after = tile[LANE + 64];
  tile[LANE] = ID;
  const uint between = tile[either];
  tile[LANE + 64] = ~ID;
  synchronize();
  out[ID] = before + 3 * after + 5 * between + tile[127 - LANE];
}
