// What only CDNA has.
// RUN: %opencl -mcpu=gfx942 -O1 -cl-fp32-correctly-rounded-divide-sqrt -cl-denorms-are-zero %s -o %t.ll
// RUN: %same-as-llc %t.ll
// RUN: %same-as-llc %t.ll --burin-flags='--max-sgprs=24 --max-vgprs=48'
// RUN: %check-amdgpu-output --flags=-mcpu=gfx942 %t.ll
// RUN: burin -mcpu=gfx942 %t.ll -o - | FileCheck %s
typedef float float4 __attribute__((ext_vector_type(4)));
typedef float float16 __attribute__((ext_vector_type(16)));

static float small(uint x) { return (int)(scramble(x) & 15) - 8; }

// 320 registers of sums stay out of scratch memory.
// CHECK-LABEL: accumulators:
// CHECK:       v_mfma_f32_32x32x2_f32 a[
// CHECK:       .amdhsa_private_segment_fixed_size 0
KERNEL accumulators(global float16* out, uint rounds) {
  float16 sums[20] = {};
  for (uint round = 0; round < (rounds & 1) + 2; ++round)
#pragma unroll
    for (uint i = 0; i < 20; ++i) sums[i] = __builtin_amdgcn_mfma_f32_32x32x2f32(small(ID + round), i, sums[i], 0, 0, 0);
  float16 total = 0;
#pragma unroll
  for (uint i = 0; i < 20; ++i) total += sums[i] * (float)(i & 3);
  out[ID] = total;
}

// CHECK-LABEL: packed:
// CHECK-COUNT-2: v_pk_fma_f32
// CHECK-NOT:     v_fma
// CHECK:         s_endpgm
KERNEL packed(global float4* out, global const float4* in) {
  const float4 x = in[ID];
  out[ID] = __builtin_elementwise_fma(x.yxwz, (float4)small(ID), -x);
}

// CHECK-LABEL: bytes:
// CHECK:       v_xor_b32_sdwa {{.*}}sext({{.*}}WORD_1
KERNEL bytes(global uint* out) {
  const uint x = scramble(ID), y = x * ID;
  out[ID] = (uint)(char)(x >> 16) ^ y >> 16;
}

// CHECK-LABEL: across_rows:
// CHECK-DAG:   row_bcast:15
// CHECK-DAG:   wave_shr:1
// CHECK-DAG:   v_writelane_b32 v{{[0-9]+}}, s{{[0-9]+}}, m0
uint writelane(uint, uint, uint) __asm("llvm.amdgcn.writelane.i32");
KERNEL across_rows(global uint* out, uint value, uint lane) {
  uint x = scramble(ID);
  x += __builtin_amdgcn_update_dpp(1U, x, 0x142, 10, 15, false);
  x += __builtin_amdgcn_update_dpp(2U, x, 0x138, 15, 15, false);
  out[ID] = writelane(value, lane & 63, x);
}

// CHECK-LABEL: quotient:
// CHECK-COUNT-2: s_setreg_imm32_b32
KERNEL quotient(global float* out) { out[ID] = small(ID) * 0x1p-120F / (small(~ID) + 0.5F); }

// Divisions use both halves of VCC, and loads still pass them.
// CHECK-LABEL: quotients:
// CHECK-COUNT-3: global_load_dword
// CHECK: v_div_fmas_f32
KERNEL quotients(global float* out, global const float* in) { out[LANE] = in[LANE] / in[LANE + 67] * in[LANE + 134]; }
