// What does not fit in VGPRs goes to as many accumulation registers as amdgpu-agpr-alloc allows, and then to scratch.
// RUN: %opencl -mcpu=gfx942 %s -o - | sed 's/"amdgpu-agpr-alloc"="0"//' > %t.ll
// RUN: burin -mcpu=gfx942 %t.ll -o - | FileCheck %s --check-prefix=FREE
// RUN: sed 's/"target-cpu"/"amdgpu-agpr-alloc"="0,16" &/' %t.ll > %t.capped.ll
// RUN: burin -mcpu=gfx942 %t.capped.ll -o - | FileCheck %s --check-prefix=CAPPED
// RUN: %same-as-llc %t.capped.ll

// FREE: .agpr_count: {{[4-9][0-9]$}}
// FREE: .private_segment_fixed_size: 0
// CAPPED: .agpr_count: 16
// CAPPED: .private_segment_fixed_size: {{[1-9]}}
KERNEL weights(global uint* out, global const uint* in) {
  uint weights[300], sum = 0;
  _Pragma("unroll") for (int i = 0; i < 300; ++i) weights[i] = in[LANE + 67 * i];
  _Pragma("nounroll") for (uint round = 0; round <= in[0] % 4; ++round)
      _Pragma("unroll") for (int i = 0; i < 300; ++i) sum = sum * 3 ^ weights[i];
  out[LANE] = sum;
}
