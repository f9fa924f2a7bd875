// Loops as clang's front end leaves them, against llc's code for the same IR.
// RUN: %opencl -O2 -Xclang -disable-llvm-passes %s -o %t.ll && %same-as-llc %t.ll
// RUN: burin -mcpu=gfx1100 %t.ll --verify-each --stop-after=drop-hints -o - | FileCheck %s --implicit-check-not=alloca

// CHECK-LABEL: define @asked
// CHECK-NOT: condbr
KERNEL asked(global uint* out, global const uint* in) {
  uint total = 0;
#pragma unroll
  for (int i = 0; i < 300; ++i) total = total * 3 + in[LANE + i];
  out[ID] = total;
}

// CHECK-LABEL: define @forbidden
// CHECK: load
// CHECK-NOT: load
// CHECK: condbr
KERNEL forbidden(global uint* out, global const uint* in) {
  uint total = 0;
#pragma nounroll
  for (int i = 0; i < 2; ++i) total = total * 3 + in[LANE + i];
  out[ID] = total;
}

// Four rounds at a time, and a loop for those that are left.
// CHECK-LABEL: define @by_four
// CHECK-COUNT-5: load i32 (%{{[0-9]+}})
// CHECK-NOT: load
// CHECK: ret
KERNEL by_four(global uint* out, global const uint* in) {
  uint total = 0;
#pragma unroll 4
  for (int i = -3; i <= (int)LANE - 6; i += 2) total = total * 3 + in[i + 3];
  out[ID] = total;
}

// The bound is so near the least integer that taking three steps off it would wrap.
KERNEL near_the_edge(global uint* out) {
  const int least = -2147483647 - 1;
  uint total = 1;
#pragma unroll 4
  for (int i = least; i < least + (int)(LANE % 7); ++i) total = total * 5 + i;
  out[ID] = total;
}

// The array stays out of memory, though the loop may end early.
KERNEL with_break(global uint* out, global const uint* in) {
  uint kept[24];
  for (int i = 0; i < 24; ++i) kept[i] = in[LANE + i];
  uint total = 0;
  int i;
#pragma unroll
  for (i = 0; i < 24; ++i) {
    if (i > (int)LANE) break;
    total = total * 3 + kept[i];
  }
  out[ID] = total + i;
}

// CHECK-LABEL: define @other_counters
// CHECK-NOT: condbr
KERNEL other_counters(global uint* out, global const uint* in) {
  uint total = 0, words[3] = {ID, LANE, 7};
  for (int step = 16; step > 0; step /= 2) total = total * 3 + in[LANE ^ step];
  for (private uint* word = words; word != words + 3; ++word) total = total * 5 + *word;
  const int middle = (int)(in[0] % 8) + 1;
  for (int i = middle - 1; i <= middle + 1; ++i) total = total * 7 + in[i];
  out[ID] = total;
}

// CHECK-LABEL: define @one_load_for_both_arms
// CHECK: load i32 (%{{[0-9]+}})
// CHECK-NOT: load
KERNEL one_load_for_both_arms(global uint* out, global const uint* a, global const uint* b) {
  const uint lane = LANE;
  out[ID] = lane % 3 ? a[lane] : b[lane + 1];
}
