; An access to LDS waits for the loads to LDS that it may overlap, and for no others. The emulator knows which it does.
; RUN: cp %s %t.ll && %same-as-llc %t.ll
; RUN: burin -mcpu=gfx950 %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

@even = internal addrspace(3) global [128 x i32] poison
@odd = internal addrspace(3) global [128 x i32] poison

define internal void @finish(ptr addrspace(1) %out, i32 %x, i32 %y) alwaysinline {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %difference = sub i32 %x, %y
  store i32 %difference, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: variables:
; CHECK:       global_load_lds_dword
; CHECK:       global_load_lds_dword
; CHECK:       s_waitcnt vmcnt(1)
; CHECK-NEXT:  ds_read_b32
; CHECK:       s_waitcnt vmcnt(0)
; CHECK-NEXT:  ds_read_b32
define amdgpu_kernel void @variables(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id
  %next = getelementptr i32, ptr addrspace(1) %from, i32 1
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %from, ptr addrspace(3) @even, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %next, ptr addrspace(3) @odd, i32 4, i32 0, i32 0)
  %p = getelementptr i32, ptr addrspace(3) @even, i32 %id
  %q = getelementptr i32, ptr addrspace(3) @odd, i32 %id
  %x = load volatile i32, ptr addrspace(3) %p
  %y = load volatile i32, ptr addrspace(3) %q
  call void @finish(ptr addrspace(1) %out, i32 %x, i32 %y)
  ret void
}

; The two loads are neighbours, but only the first is kept apart, so they do not become one that has its licence.
; CHECK-LABEL: scopes:
; CHECK:       global_load_lds_dword
; CHECK-NOT:   vmcnt
; CHECK:       ds_write_b32
; CHECK:       s_waitcnt vmcnt(0)
; CHECK:       ds_read
define amdgpu_kernel void @scopes(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %upper = getelementptr i32, ptr addrspace(3) @even, i32 64
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %from, ptr addrspace(3) %upper, i32 4, i32 0, i32 0), !alias.scope !3
  %own = getelementptr i32, ptr addrspace(3) @even, i32 %id
  store i32 %id, ptr addrspace(3) %own, !noalias !3
  %last = getelementptr i32, ptr addrspace(3) @even, i32 63
  %x = load i32, ptr addrspace(3) %last, !noalias !3
  %y = load i32, ptr addrspace(3) %upper
  call void @finish(ptr addrspace(1) %out, i32 %x, i32 %y)
  ret void
}

; Only one of the two scopes of the domain is ruled out.
define amdgpu_kernel void @half_ruled_out(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %id
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %from, ptr addrspace(3) @even, i32 4, i32 0, i32 0), !alias.scope !4
  %own = getelementptr i32, ptr addrspace(3) @even, i32 %id
  %x = load i32, ptr addrspace(3) %own, !noalias !3
  call void @finish(ptr addrspace(1) %out, i32 %x, i32 %id)
  ret void
}

attributes #0 = { "target-cpu"="gfx950" "amdgpu-flat-work-group-size"="64,64" }
!0 = !{!"stages"}
!1 = !{!"filling", !0}
!2 = !{!"other", !0}
!3 = !{!1}
!4 = !{!1, !2}
