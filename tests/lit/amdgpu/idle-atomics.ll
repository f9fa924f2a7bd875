; An update that changes nothing is a load, unless it is volatile or releases.
; RUN: burin -mcpu=gfx1100 %s -o - | FileCheck %s
; RUN: cp %s %t.ll && %same-as-llc %t.ll
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: idle:
; CHECK: global_load_b32 {{.*}} glc
; CHECK-NOT: global_atomic
; CHECK: s_endpgm
define amdgpu_kernel void @idle(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %old = atomicrmw or ptr addrspace(1) %in, i32 0 syncscope("agent") acquire
  store i32 %old, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: kept:
; CHECK-COUNT-2: global_atomic
define amdgpu_kernel void @kept(ptr addrspace(1) %p) {
  %a = atomicrmw add ptr addrspace(1) %p, i32 0 syncscope("agent") release
  %b = atomicrmw volatile add ptr addrspace(1) %p, i32 0 syncscope("agent") monotonic
  %next = getelementptr i32, ptr addrspace(1) %p, i32 1
  store i32 %b, ptr addrspace(1) %next
  ret void
}
