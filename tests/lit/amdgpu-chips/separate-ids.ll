; On RDNA 2 the ids arrive in v0 to v2. The register that holds spilled scalars must not be one of them.
; RUN: cp %s %t.ll && %same-as-llc %t.ll --burin-flags=--max-sgprs=24
; RUN: burin %s --max-sgprs=24 -o - | FileCheck %s
; CHECK: v_writelane_b32 v3,
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, <16 x i32> %a, <16 x i32> %b) "target-cpu"="gfx1030" !reqd_work_group_size !0 {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %z = call i32 @llvm.amdgcn.workitem.id.z()
  %row = shl i32 %y, 2
  %plane = shl i32 %z, 4
  %inPlane = or i32 %x, %row
  %id = or i32 %inPlane, %plane
  %place = getelementptr <16 x i32>, ptr addrspace(1) %out, i32 %id
  store volatile <16 x i32> %a, ptr addrspace(1) %place
  store volatile <16 x i32> %b, ptr addrspace(1) %place
  %product = mul <16 x i32> %a, %b
  store volatile <16 x i32> %product, ptr addrspace(1) %place
  ret void
}

!0 = !{i32 4, i32 4, i32 2}
