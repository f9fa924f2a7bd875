// Unoptimised loops that are too long to unroll in full.
// RUN: %opencl -O0 -Xclang -disable-O0-optnone %s -o %t.ll && %same-as-llc %t.ll
// RUN: burin -mcpu=gfx1100 %t.ll -o - | FileCheck %s

// Neighbouring rounds share wide loads, and the loop tests once, at its end.
// CHECK-LABEL: sum:
// CHECK-COUNT-2: global_load_b128
// CHECK-NOT: s_branch
// CHECK: s_cbranch_scc1
KERNEL sum(global uint* out, global const uint* in) {
  uint total = 0;
  for (int i = 0; i < 256; ++i) total = total * 3 + in[(int)LANE * 4 + i];
  out[ID] = total;
}

// Rounds left over, a step that passes the bound, a branch in the body, and values that trade places.
KERNEL odd_counts(global uint* out) {
  uint a = ID, b = 1;
  int i;
  for (i = 0; i < 211; ++i) {
    const uint old = a;
    a = b + i;
    b = old;
  }
  out[ID] = a ^ b * i;
  for (i = 5; i <= 1000; i += 7)
    if (a >> i % 13 & 1) out[ID] += i;
  for (uint j = 0; j != 600; j += 3) a = a * 5 + j;
  out[ID] += a + i;
}
