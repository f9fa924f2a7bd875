; A fence that !mmra limits to one address space covers that one alone.
; RUN: cp %s %t.ll && %same-as-llc %t.ll
; RUN: sed 's/gfx1100/gfx1201/' %s > %t.rdna4.ll && %same-as-llc %t.rdna4.ll
; RUN: sed 's/gfx1100/gfx942/' %s > %t.cdna.ll && %same-as-llc %t.cdna.ll
; RUN: burin %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [128 x i32] poison

; CHECK-LABEL: lds:
; CHECK-NOT:   {{vmcnt|_inv}}
; CHECK:       s_barrier
; CHECK-NOT:   _inv
define amdgpu_kernel void @lds(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(1) %shared) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %early = load i32, ptr addrspace(1) %from
  %mine = getelementptr [128 x i32], ptr addrspace(3) @tile, i32 0, i32 %id
  store i32 %id, ptr addrspace(3) %mine
  fence syncscope("workgroup") release, !mmra !0
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !0
  %other = xor i32 %id, 127
  %theirs = getelementptr [128 x i32], ptr addrspace(3) @tile, i32 0, i32 %other
  %x = load i32, ptr addrspace(3) %theirs
  %sum = add i32 %x, %early
  %to = getelementptr [128 x i32], ptr addrspace(1) %out, i32 %group, i32 %id
  store i32 %sum, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: global:
; CHECK:       s_waitcnt_vscnt
; CHECK:       s_barrier
; CHECK:       buffer_gl0_inv
define amdgpu_kernel void @global(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(1) %shared) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %early = load i32, ptr addrspace(1) %from
  %mine = getelementptr [128 x i32], ptr addrspace(1) %shared, i32 %group, i32 %id
  store i32 %id, ptr addrspace(1) %mine
  fence syncscope("workgroup") release, !mmra !1
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !1
  %other = xor i32 %id, 127
  %theirs = getelementptr [128 x i32], ptr addrspace(1) %shared, i32 %group, i32 %other
  %x = load i32, ptr addrspace(1) %theirs
  %sum = add i32 %x, %early
  %to = getelementptr [128 x i32], ptr addrspace(1) %out, i32 %group, i32 %id
  store i32 %sum, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: both:
; CHECK:       ds_store_b32
; CHECK-DAG:   lgkmcnt(0)
; CHECK-DAG:   vmcnt(0)
; CHECK:       s_barrier
; CHECK:       buffer_gl0_inv
define amdgpu_kernel void @both(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(1) %shared) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %early = load i32, ptr addrspace(1) %from
  %mine = getelementptr [128 x i32], ptr addrspace(3) @tile, i32 0, i32 %id
  store i32 %id, ptr addrspace(3) %mine
  fence syncscope("workgroup") release, !mmra !{!0, !1}
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire, !mmra !{!0, !1}
  %other = xor i32 %id, 127
  %theirs = getelementptr [128 x i32], ptr addrspace(3) @tile, i32 0, i32 %other
  %x = load i32, ptr addrspace(3) %theirs
  %sum = add i32 %x, %early
  %to = getelementptr [128 x i32], ptr addrspace(1) %out, i32 %group, i32 %id
  store i32 %sum, ptr addrspace(1) %to
  ret void
}

attributes #0 = { "target-cpu"="gfx1100" "amdgpu-flat-work-group-size"="128,128" }
!0 = !{!"amdgpu-synchronize-as", !"local"}
!1 = !{!"amdgpu-synchronize-as", !"global"}
