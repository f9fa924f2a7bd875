// Vectors of halves, shorts and bytes stay in whole dwords, and floats take halves without a conversion.
// RUN: %opencl -O1 -ffp-contract=off %s -o %t.ll && %same-as-llc %t.ll
// RUN: %same-as-llc %t.ll --burin-flags=--max-vgprs=24
// RUN: %check-amdgpu-output %t.ll
// RUN: burin -mcpu=gfx1100 %t.ll -o - | FileCheck %s
typedef half half2 __attribute__((ext_vector_type(2)));
typedef half half4 __attribute__((ext_vector_type(4)));
typedef short short4 __attribute__((ext_vector_type(4)));
typedef ushort ushort4 __attribute__((ext_vector_type(4)));
typedef uchar uchar4 __attribute__((ext_vector_type(4)));

// No NaN, whose bits are left open.
static half4 halves(uint seed) { return AS(half4, scramble64(seed) & 0xbfffbfffbfffbfffUL); }

// CHECK-LABEL: floats:
// CHECK-DAG: v_pk_fma_f16
// CHECK-DAG: v_pk_add_f16
// CHECK-DAG: v_pk_mul_f16
// CHECK-DAG: v_pk_min_f16
// CHECK-NOT: v_perm
// CHECK: s_endpgm
KERNEL floats(global half4* out) {
  half4 sum = (half4)(1, 0.5, -2, 3);
  for (uint i = 0; i <= LANE % 5; ++i) {
    const half4 a = halves(ID + i), b = halves(~ID - i);
    sum = __builtin_elementwise_fma(-a, b, sum * (half4)0.5) - __builtin_elementwise_abs(b);
    sum = __builtin_elementwise_min(sum, a + (half4)(1, 2, 0, 0.25));
  }
  out[ID] = sum;
}

// CHECK-LABEL: shorts:
// CHECK-DAG: v_pk_mad_u16
// CHECK-DAG: v_pk_ashrrev_i16
// CHECK-DAG: v_pk_max_u16
KERNEL shorts(global short4* out) {
  const short4 a = AS(short4, scramble64(ID)), b = AS(short4, scramble64(~ID));
  const ushort4 most = __builtin_elementwise_max(AS(ushort4, a * b + (short4)(1, -1, 64, 0x3c00)), AS(ushort4, b));
  out[ID] = (__builtin_elementwise_min(a >> b, b) - AS(short4, most >> (ushort4)3)) << (short4)(0, 1, 2, 15);
}

// CHECK-LABEL: bytes:
// CHECK-NOT: v_perm
// CHECK: s_endpgm
KERNEL bytes(global uchar4* out, global const uchar4* in) {
  uchar4 mixed = in[ID];
  for (uint i = 0; i < LANE % 4; ++i) mixed = (mixed ^ in[i]) | in[i + LANE];
  out[ID] = mixed;
}

// CHECK-LABEL: mixed:
// CHECK-DAG: v_fma_mix_f32
// CHECK-DAG: v_fma_mixlo_f16
// CHECK-DAG: v_fma_mixhi_f16
KERNEL mixed(global float* floats, global half2* pairs) {
  const half4 h = halves(ID), g = halves(~ID);
  const float scale = (float)(scramble(ID) % 9) - 4.5f; // never zero: llc loses the sign of a zero product here
  floats[ID] = __builtin_fmaf(h.x, -(float)h.y, 0.1f) + h.z + __builtin_fmaf(scale, 3, h.w) + (float)g.w * scale;
  pairs[ID] = (half2)((half)(g.x * scale), (half)(__builtin_fabsf(g.y) + scale));
}

// Scalar operations whose results lie side by side.
// CHECK-LABEL: paired:
// CHECK: v_pk_mul_f16
KERNEL paired(global half* out) {
  const half4 h = halves(ID);
  out[2 * (ulong)ID] = h.x * h.z;
  out[2 * (ulong)ID + 1] = h.y * h.w;
}

// CHECK-LABEL: lane_sum:
// CHECK: v_add_nc_u32_dpp {{.*}} row_ror:1
// CHECK: v_mov_b32_dpp {{.*}} row_mirror
KERNEL lane_sum(global uint* out) {
  uint x = scramble(ID);
  x += __builtin_amdgcn_mov_dpp(x, 0x121, 15, 15, true);
  out[ID] = x - __builtin_amdgcn_mov_dpp(x, 0x140, 15, 15, true);
}
