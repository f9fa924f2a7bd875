; Text and bitcode say the same of invalid IR.
; RUN: %refused burin %s -o - | FileCheck %s
; RUN: llvm-as -disable-verify %s -o - | %refused burin - | FileCheck %s
; CHECK:      error: not valid LLVM IR: the definition of %late does not dominate this use
; CHECK-NEXT: in: @k
; CHECK-NEXT: at: store i32 %late, ptr addrspace(1) %p
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %p) {
  store i32 %late, ptr addrspace(1) %p
  %late = add i32 1, 2
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
