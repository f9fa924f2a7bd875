// What only a wave of 64 has.
// RUN: %opencl -O1 -mwavefrontsize64 %s -o %t.ll && %same-as-llc %t.ll
typedef half half16 __attribute__((ext_vector_type(16)));
typedef float float4 __attribute__((ext_vector_type(4)));
KERNEL matrix(global float4* out) {
  half16 a; float4 c = 1;
  for (int i = 0; i < 16; ++i) a[i] = (LANE % 16 + i) % 3;
  out[ID] = __builtin_amdgcn_wmma_f32_16x16x16_f16_w64(a, a, c);
}

KERNEL lanes(global ulong* out) {
  const uint lane = __builtin_amdgcn_mbcnt_hi(-1, __builtin_amdgcn_mbcnt_lo(-1, 0));
  const uint moved = __builtin_amdgcn_permlane64(ID) + __builtin_amdgcn_ds_bpermute(ID * 20, ID * 7);
  out[ID] = __builtin_amdgcn_ballot_w64(ID % 3) + moved + lane;
}
