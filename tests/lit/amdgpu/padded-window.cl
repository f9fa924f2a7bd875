// A short loop is unrolled, though its body is long, where that settles its guards.
// RUN: %opencl -O0 -Xclang -disable-O0-optnone %s -o %t.ll && %same-as-llc %t.ll
// RUN: burin -mcpu=gfx1100 %t.ll -o - | FileCheck %s --implicit-check-not=s_cbranch

#define TAP(n) sum = sum * 3 + (k > 0 ? in[LANE * 3 + k - 1 + 200 * n] : n);
#define TAPS(n) TAP(n) TAP(n + 1) TAP(n + 2) TAP(n + 3)
// CHECK-LABEL: window:
KERNEL window(global uint* out, global const uint* in) {
  uint sum = 0;
  for (int k = 0; k < 3; ++k) {
    TAPS(0) TAPS(4) TAPS(8)
  }
  out[LANE] = sum;
}
