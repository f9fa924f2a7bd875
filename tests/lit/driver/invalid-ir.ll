; LLVM's own readers abort on invalid IR that has debug information.
; RUN: %refused burin %s -o - | FileCheck %s
; RUN: llvm-as -disable-verify %s -o - | %refused burin - | FileCheck %s
; CHECK:      error: the IR fails LLVM's verifier: Instruction does not dominate all uses!
; CHECK-NEXT: in: @k
; CHECK-NEXT: at: %late = add i32 1, 2
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %p) {
  store i32 %late, ptr addrspace(1) %p
  %late = add i32 1, 2
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
