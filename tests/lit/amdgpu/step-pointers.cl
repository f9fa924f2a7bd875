// Addresses that move evenly are carried round their loop, and products that differ by one factor are shared.
// RUN: %opencl -O1 -fno-unroll-loops %s -o %t.ll && %same-as-llc %t.ll
// RUN: burin -mcpu=gfx1100 %t.ll -o - | FileCheck %s

// The weights' index is the same in all lanes, though its parts are not.
// CHECK-LABEL: window:
// CHECK: [[LOOP:.LBB0_[0-9]+]]:
// CHECK-NOT: v_mad
// CHECK: s_load_b32
// CHECK-NOT: v_mad
// CHECK: s_cbranch_execnz [[LOOP]]
KERNEL window(global int* out, global const int* in, constant int* weights) {
  int row = in[0] & 7, from = in[LANE] % 8 + 8, to = from + (in[LANE + 64] & 7), sum = 0;
  for (int i = from; i < to; ++i) sum ^= in[row * from + i] + weights[i - from];
  out[LANE] = sum;
}

KERNEL strides(global int* out, global const int* in) {
  int width = in[LANE] % 4 + 5, step = (in[1] & 3) + 1, sum = 0;
  for (int i = 40; i > in[2] % 4; i -= step) sum = sum ^ in[i * width + 3] ^ in[i * width + 4] ^ in[400 - 2 * i] << 1;
  out[LANE] = sum;
}

// An index that wraps must not be stepped in 64 bits.
KERNEL wrapping(global int* out, global const int* in) {
  int sum = 0;
  for (uint i = -(in[LANE] & 3) - 1, end = in[0] & 7; i != end; ++i) sum += in[i + 8];
  for (uchar i = 250 + (in[LANE] & 3); i != 9; ++i) sum ^= in[i];
  out[LANE] = sum;
}

// CHECK-LABEL: rows:
// CHECK: v_mul_lo_u32
// CHECK-NOT: {{v_mul_lo|v_mad_u64}}
// CHECK: s_endpgm
KERNEL rows(global uint* out, global const uint* in) {
  uint y = in[LANE], width = in[LANE + 64];
  out[LANE] = y * width ^ ((y - 1) * width & (y + 1) * width) ^ (y + 4) * width >> 1;
}
