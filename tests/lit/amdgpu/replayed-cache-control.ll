; A write-back is part of a run of accesses that a page fault replays.
; RUN: burin -mcpu=gfx942 -filetype=asm %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: overwrites_address:
; CHECK: global_load_dword v0, v[0:1], off
; CHECK-NEXT: s_nop 0
; CHECK-NEXT: buffer_wbl2
define amdgpu_kernel void @overwrites_address() {
  call void asm sideeffect "global_load_dword v0, v[0:1], off\0Abuffer_wbl2 sc0 sc1", ""()
  ret void
}

; CHECK-LABEL: keeps_address:
; CHECK: global_load_dword v2, v[0:1], off
; CHECK-NEXT: buffer_wbl2
define amdgpu_kernel void @keeps_address() {
  call void asm sideeffect "global_load_dword v2, v[0:1], off\0Abuffer_wbl2 sc0 sc1", ""()
  ret void
}
