; With the stack in address space 4, space 0 is the generic one, and may point into global memory.
; RUN: burin %s --verify-each --stop-after=forward -o - | FileCheck %s
; CHECK: store
; CHECK: store
; CHECK: load
target datalayout = "e-i64:64-A4"
target triple = "spir64-unknown-unknown"

define spir_func i32 @f(ptr addrspace(1) %global, ptr %generic) {
  store i32 1, ptr addrspace(1) %global
  store i32 2, ptr %generic
  %again = load i32, ptr addrspace(1) %global
  ret i32 %again
}
