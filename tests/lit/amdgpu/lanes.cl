// Instructions that read other lanes, and matrix products.
// RUN: %opencl -O1 %s -o %t.ll && %same-as-llc %t.ll
// RUN: %same-as-llc %t.ll --burin-flags='--max-sgprs=24 --max-vgprs=48'
// RUN: %check-amdgpu-output %t.ll
// RUN: burin -mcpu=gfx1100 %t.ll -o - | FileCheck %s
typedef half half16 __attribute__((ext_vector_type(16)));

// CHECK-LABEL: dpp:
// CHECK-DAG: v_mov_b32_dpp {{.*}} quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf bound_ctrl:1
// CHECK-DAG: v_mov_b32_dpp {{.*}} row_shr:3 row_mask:0x5 bank_mask:0xe{{$}}
// CHECK-DAG: v_mov_b32_dpp {{.*}} dpp8:[7,6,5,4,3,2,1,0]
KERNEL dpp(global uint* out, uint same) {
  const uint x = ID * 2654435761U;
  uint sum = __builtin_amdgcn_update_dpp(1U, x, 0xb1, 15, 15, true);
  sum = sum * 3 + __builtin_amdgcn_update_dpp(x + 1, x, 0x113, 5, 14, false);
  sum = sum * 3 + __builtin_amdgcn_update_dpp(sum, sum, 0x102, 15, 15, false) + sum;
  sum = sum * 3 + __builtin_amdgcn_update_dpp(7U, same, 0x111, 15, 15, false);
  sum = sum * 3 + __builtin_amdgcn_mov_dpp(x, 0x140, 15, 15, true) + __builtin_amdgcn_mov_dpp8(sum, 01234567);
  const ulong wide = __builtin_amdgcn_update_dpp((ulong)x, (ulong)sum << 20, 0x165, 15, 3, false);
  out[ID] = sum + wide + (wide >> 32);
}

// CHECK-LABEL: permlane:
// CHECK: v_permlanex16_b32 {{.*}} op_sel:[0,1
KERNEL permlane(global uint* out) {
  const uint x = ID * 2654435761U;
  uint sum = __builtin_amdgcn_permlane16(0, x, 0x01234567, 0x89abcdef, true, false);
  if (ID % 3) sum += __builtin_amdgcn_permlanex16(sum, x, 0x76543210, 0xfedcba98, false, true);
  out[ID] = sum;
}

// CHECK-LABEL: matrix:
// CHECK: v_wmma_f16_16x16x16_f16 {{.*}} op_sel:[0,0,1]
KERNEL matrix(global half16* out) {
  half16 a, c;
  for (int i = 0; i < 16; ++i) a[i] = (LANE % 16 + i) % 3, c[i] = i;
  c = __builtin_amdgcn_wmma_f16_16x16x16_f16_tied_w32(a, a, c, true);
  out[ID] = __builtin_amdgcn_wmma_f16_16x16x16_f16_tied_w32(a, a, c, false);
}

// An addend of zero needs no registers.
// CHECK-LABEL: from_zero:
// CHECK: v_wmma_f32_16x16x16_f16 {{.*}}], 0
typedef float float8 __attribute__((ext_vector_type(8)));
KERNEL from_zero(global float8* out) {
  half16 a;
  for (int i = 0; i < 16; ++i) a[i] = (LANE % 16 + i) % 3;
  out[ID] = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a, a, (float8)0);
}
