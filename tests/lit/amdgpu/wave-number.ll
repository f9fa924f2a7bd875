; What is left of a work-item's id without its place in the wave is uniform, if waves lie within the group's rows.
; RUN: cp %s %t.ll && %same-as-llc %t.ll
; RUN: burin -mcpu=gfx1100 %s -o - | FileCheck %s
; RUN: burin -mcpu=gfx1100 -mattr=+wavefrontsize64 %s -o - | FileCheck %s --check-prefix=WAVE64
target triple = "amdgcn-amd-amdhsa"

define internal void @pick(ptr addrspace(1) %out, ptr addrspace(1) %in) alwaysinline {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %wave = lshr i32 %x, 5
  %first = and i32 %x, 96
  %half = lshr i32 %x, 4
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %wave
  %value = load i32, ptr addrspace(1) %from
  %sum = add i32 %value, %first
  %all = add i32 %sum, %half
  %to = getelementptr [2 x [128 x i32]], ptr addrspace(1) %out, i32 %group, i32 %y, i32 %x
  store i32 %all, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: one_row:
; CHECK-NOT: global_load
; WAVE64-LABEL: one_row:
; WAVE64: global_load
; WAVE64-LABEL: whole_rows:
define amdgpu_kernel void @one_row(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) !reqd_work_group_size !{i32 112, i32 1, i32 1} {
  call void @pick(ptr addrspace(1) %out, ptr addrspace(1) %in)
  ret void
}

; CHECK-LABEL: whole_rows:
; CHECK-NOT: global_load
define amdgpu_kernel void @whole_rows(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) "uniform-work-group-size"="true" !reqd_work_group_size !{i32 64, i32 2, i32 1} {
  call void @pick(ptr addrspace(1) %out, ptr addrspace(1) %in)
  ret void
}

; CHECK-LABEL: broken_rows:
; CHECK: global_load
define amdgpu_kernel void @broken_rows(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) "uniform-work-group-size"="true" !reqd_work_group_size !{i32 48, i32 2, i32 1} {
  call void @pick(ptr addrspace(1) %out, ptr addrspace(1) %in)
  ret void
}
