// 16-bit values are loaded, computed with, carried round loops and stored in either half of a register.
// RUN: %opencl -O1 -ffp-contract=off -fno-slp-vectorize %s -o %t.ll && %same-as-llc %t.ll
// RUN: %same-as-llc %t.ll --burin-flags=--max-vgprs=12
// RUN: %check-amdgpu-output "--flags=-mcpu=gfx1100 -mattr=-real-true16" %t.ll
// RUN: %check-amdgpu-output %t.ll
// RUN: burin -mcpu=gfx1100 %t.ll -o - | FileCheck %s --check-prefixes=CHECK,RDNA,RDNA3
// RUN: %opencl -mcpu=gfx1201 -O1 -ffp-contract=off -fno-slp-vectorize %s -o %t.ll && %same-as-llc %t.ll
// RUN: %check-amdgpu-output --flags=-mcpu=gfx1201 %t.ll
// RUN: burin -mcpu=gfx1201 %t.ll -o - | FileCheck %s --check-prefixes=CHECK,RDNA
// RUN: %opencl -mcpu=gfx950 -O1 -ffp-contract=off -fno-slp-vectorize %s -o %t.ll && %same-as-llc %t.ll
// RUN: %check-amdgpu-output --flags=-mcpu=gfx950 %t.ll
// RUN: burin -mcpu=gfx950 %t.ll -o - | FileCheck %s --check-prefixes=CHECK,CDNA
typedef half half2 __attribute__((ext_vector_type(2)));
typedef ushort ushort2 __attribute__((ext_vector_type(2)));
typedef float float2 __attribute__((ext_vector_type(2)));

// Below 2 in size, so that no NaN arises, whose bits are left open.
static half2 halves(uint seed) { return AS(half2, scramble(seed) & 0xbfffbfff); }

// Two scalars, which LLVM makes no vector of.
typedef struct {
  half x, y;
} Sides;
static Sides sides(uint word) {
  const uint bits = __builtin_amdgcn_alignbyte(0, word & 0xbfffbfff, 0);
  return (Sides){AS(half, (ushort)bits), AS(half, (ushort)(bits >> 16))};
}

// CHECK-LABEL: loaded_in_place:
// RDNA3: global_load_d16_
// RDNA-DAG: ds_load_u16_d16_hi
// RDNA-DAG: ds_load_i8_d16
// CDNA-NOT: {{load|read}}{{.*}}_d16
// CHECK: s_endpgm
KERNEL loaded_in_place(global ushort2* out, global const ushort* in) {
  local ushort tile[256];
  for (uint i = 0; i < 4; ++i) tile[LANE + 64 * i] = scramble(LANE + 64 * i);
  const ushort high = in[ID + 100], low = in[ID];
  out[ID * 4] = (ushort2)(low, high);
  synchronize();
  const local char* bytes = (const local char*)tile;
  out[ID * 4 + 1] = (ushort2)(tile[63 - LANE], tile[191 - LANE]);
  const short upper = bytes[LANE + 300], lower = bytes[LANE + 7];
  out[ID * 4 + 2] = (ushort2)(lower, upper);
}

// CHECK-LABEL: stored_from_above:
// CHECK-DAG: global_store_{{d16_hi_b16|short_d16_hi}}
// CHECK-DAG: global_store_{{d16_hi_b8|byte_d16_hi}}
// CHECK-DAG: ds_{{store|write}}_b16_d16_hi
KERNEL stored_from_above(global ushort* out, global uchar* bytes, global const uint* in) {
  local ushort tile[64];
  const uint x = in[ID] * 77;
  out[ID] = x >> 16;
  bytes[ID] = x >> 16;
  tile[LANE] = (x + 12345) >> 16;
  synchronize();
  out[ID + 512] = tile[63 - LANE];
}

// CHECK-LABEL: picked:
// CHECK-NOT: v_perm_b32
// CHECK: v_pk_{{.*}} op_sel:[
// CHECK-NOT: v_perm_b32
// CHECK: s_endpgm
KERNEL picked(global half2* out, global ushort2* shorts) {
  const half2 x = halves(ID), w = halves(~ID);
  out[ID] = __builtin_elementwise_fma(x, w.yy, x * w.xx) - w.yx + -x.yy;
  const ushort2 a = AS(ushort2, scramble(ID + 5)), b = AS(ushort2, scramble(ID + 6));
  shorts[ID] = (a.yx - b.yy) * b.xx;
}

// CHECK-LABEL: paired:
// CHECK: v_pk_mul_f16
// CHECK-NOT: v_mul_f16
// CHECK: s_endpgm
KERNEL paired(global float* out, global const uint* in) {
  const Sides a = sides(in[ID] * 3), b = sides(scramble(ID));
  const half first = (a.y * b.x - a.x) * 0.3h - 2.0h, second = (b.y * a.x - a.y) * 0.3h - 2.0h;
  out[ID * 4] = first;
  out[ID * 4 + 1] = second;
  out[ID * 4 + 2] = (half)(1.0h - a.y) < (half)(1.0h - a.x) ? -b.y : __builtin_fabsf16(a.y) + b.y;
  out[ID * 4 + 3] = (float)a.y * (float)a.y;
}

// CHECK-LABEL: carried:
// CHECK-NOT: v_fma{{c?}}_f16
// CHECK: v_pk_fma_f16
// CHECK-NOT: v_fma{{c?}}_f16
// CHECK: s_endpgm
KERNEL carried(global half* out) {
  half left = 0.5h, right = halves(ID).y;
  for (uint i = 0; i < 3 + LANE % 5; ++i) {
    const half2 a = halves(ID + i), b = halves(ID * i);
    left = __builtin_fmaf16(a.x, b.y, left);
    right = __builtin_fmaf16(a.y, b.y, right);
  }
  out[ID] = left;
  out[ID + 512] = right;
}

// CHECK-LABEL: compared:
// CHECK-DAG: v_cmp_{{..}}_u16
// CHECK-DAG: v_cmp_{{..}}_i16
KERNEL compared(global uint* out) {
  const uint x = scramble(ID) * 3, y = scramble(~ID) * 5;
  out[ID] = ((ushort)x < (ushort)y) | ((short)(x * 7) <= (short)(y * 9)) << 1 | ((short)(x + y) > -300) << 2 |
            ((ushort)(x - y) > 40000) << 3;
}

// CHECK-LABEL: narrowed:
// CDNA-DAG: v_cvt_pk_f16_f32
// CDNA-DAG: v_cvt_pk_bf16_f32
KERNEL narrowed(global half2* out, global ushort2* bfloats, global ushort* single) {
  const float2 x = (float2)(AS(float, scramble(ID) & 0xbfffffff), (int)scramble(~ID) >> 12);
  out[ID] = __builtin_convertvector(x, half2);
  bfloats[ID] = (ushort2)(__builtin_bit_cast(ushort, (__bf16)x.y), __builtin_bit_cast(ushort, (__bf16)x.x));
  single[ID] = __builtin_bit_cast(ushort, (__bf16)(float)scramble(ID + 9));
}
