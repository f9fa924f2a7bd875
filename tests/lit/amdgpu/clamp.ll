; RUN: burin -mcpu=gfx1100 %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: folded:
; CHECK:       v_add_f32{{.*}} clamp
define amdgpu_kernel void @folded(ptr addrspace(1) %out, float %x) {
  %sum = fadd float %x, %x
  %unit = call float @llvm.amdgcn.fmed3.f32(float %sum, float 0.0, float 1.0)
  store float %unit, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: bit_keeps_nan:
; CHECK-NOT:   clamp
; CHECK:       v_med3_f32
define amdgpu_kernel void @bit_keeps_nan(ptr addrspace(1) %out, float %x) "amdgpu-dx10-clamp"="false" {
  %sum = fadd float %x, %x
  %unit = call float @llvm.amdgcn.fmed3.f32(float %sum, float 0.0, float 1.0)
  store float %unit, ptr addrspace(1) %out
  ret void
}
