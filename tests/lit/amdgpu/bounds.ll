; A choice between a float and a constant bound is a maximum or a minimum, for every class of float.
; RUN: cp %s %t.ll && %same-as-llc %t.ll
; RUN: burin -mcpu=gfx1100 %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-DAG: max_f32{{.*}}, 0, v
; CHECK-DAG: min_f32{{.*}}, 2.0, v
define amdgpu_kernel void @k(ptr addrspace(1) %out) "amdgpu-flat-work-group-size"="64,64" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %place = and i32 %id, 7
  %bits = extractelement <8 x i32> <i32 0, i32 u0x80000000, i32 1, i32 u0x7f800001, i32 u0xffc00000, i32 u0x7f800000, i32 u0xbf800000, i32 u0x40400000>, i32 %place
  %x = bitcast i32 %bits to float
  %positive = fcmp ogt float %x, 0.0
  %rectified = select i1 %positive, float %x, float 0.0
  %small = fcmp olt float %x, 2.0
  %capped = select i1 %small, float %x, float 2.0
  %p = getelementptr [2 x float], ptr addrspace(1) %out, i32 %id
  %q = getelementptr float, ptr addrspace(1) %p, i32 1
  store float %rectified, ptr addrspace(1) %p
  store float %capped, ptr addrspace(1) %q
  ret void
}
