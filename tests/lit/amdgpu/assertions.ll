; Only masks have to outlive the calls of a failed assertion.
; RUN: burin -mcpu=gfx942 --verify-each %s -o - | FileCheck %s
; RUN: burin -mcpu=gfx942 --disable=assertions %s -o - | FileCheck %s --check-prefix=MASKED
; RUN: cp %s %t.ll && %same-as-llc %t.ll
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: checked:
; CHECK: .sgpr_spill_count: {{[0-4]$}}
; MASKED: .sgpr_spill_count: {{[6-9]|1[0-9]}}
define amdgpu_kernel void @checked(ptr addrspace(1) %out, i32 %a, i32 %b, ptr addrspace(1) %more) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %sum = add i32 %lane, %a
  %both = or i32 %a, %b
  %key = mul i32 %sum, %both
  %fails = icmp eq i32 %key, 123456789
  br i1 %fails, label %failed, label %passed
failed:
  call void @report(i32 %lane)
  call void @llvm.trap()
  unreachable
passed:
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %also = getelementptr i32, ptr addrspace(1) %more, i32 %lane
  store i32 %a, ptr addrspace(1) %at
  store i32 %b, ptr addrspace(1) %also
  ret void
}

define internal void @report(i32 %lane) noinline {
  call void asm sideeffect "s_nop 0", "v"(i32 %lane)
  ret void
}
