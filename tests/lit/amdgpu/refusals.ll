; RUN: %refused burin -mcpu=gfx1100 %s -o %t.o | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK: llvm.pow is not supported for this type on gfx1100
define amdgpu_kernel void @needs_a_library(ptr addrspace(1) %out, double %x) {
  %y = call double @llvm.pow.f64(double %x, double %x)
  store double %y, ptr addrspace(1) %out
  ret void
}

; CHECK: llvm.amdgcn.mfma.f32.4x4x1f32 is not supported on gfx1100
define amdgpu_kernel void @another_chips(ptr addrspace(1) %out, float %x) {
  %y = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float %x, float %x, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  store <4 x float> %y, ptr addrspace(1) %out
  ret void
}

; CHECK: address space 2 is not supported
define amdgpu_kernel void @region_memory(ptr addrspace(2) %out) {
  store i32 1, ptr addrspace(2) %out
  ret void
}
