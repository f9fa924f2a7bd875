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

; CHECK: needs 80000 bytes of LDS, and gfx1100 has 65536
@tile = internal addrspace(3) global [20000 x i32] poison
define amdgpu_kernel void @too_much_lds() {
  store volatile i32 1, ptr addrspace(3) @tile
  ret void
}

; CHECK: needs 400000 bytes of private memory
define amdgpu_kernel void @too_much_stack() {
  %array = alloca [100000 x i32], addrspace(5)
  store volatile i32 1, ptr addrspace(5) %array
  ret void
}

; CHECK: address space 2 is not supported
define amdgpu_kernel void @region_memory(ptr addrspace(2) %out) {
  store i32 1, ptr addrspace(2) %out
  ret void
}
