// The registers of a tile of products are chosen so that most issue in twos, though RDNA 3 needs each source's parity
// to differ too.
// RUN: %opencl -O2 %s -o %t.ll && %same-as-llc %t.ll
// RUN: burin -mcpu=gfx1100 %t.ll -o - | grep -c 'v_dual_fmac.*v_dual_fmac' | FileCheck %s
// CHECK: {{^(5[0-9]|6[0-4])$}}

#define UNROLLED(i, count) _Pragma("unroll") for (int i = 0; i < (count); ++i)
typedef float float4 __attribute__((ext_vector_type(4)));
KERNEL tile(global float* out, global const float4* in, global const uint* rounds) {
  float sums[8][4] = {0};
  _Pragma("nounroll") for (uint round = 0; round <= rounds[0] % 4; ++round) {
    float4 rows[8], columns[4];
    UNROLLED(i, 8) rows[i] = in[LANE + 64 * i + round];
    UNROLLED(k, 4) columns[k] = in[LANE + 600 + 64 * k + round];
    UNROLLED(k, 4) UNROLLED(i, 8) UNROLLED(j, 4) sums[i][j] = __builtin_fmaf(rows[i][k], columns[k][j], sums[i][j]);
  }
  UNROLLED(i, 8) UNROLLED(j, 4) out[LANE + 64 * (4 * i + j)] = sums[i][j];
}
