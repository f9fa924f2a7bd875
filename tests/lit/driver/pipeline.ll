; RUN: burin %s --print-after=import,promote --verify-each -filetype=null 2>&1 | FileCheck %s --check-prefix=PRINT
; PRINT:     ; after import
; PRINT:     alloca
; PRINT:     ; after promote
; PRINT-NOT: alloca
; PRINT:     store (%arg0, i32 7)
; RUN: burin %s --disable=promote -o - | FileCheck %s --check-prefix=KEPT
; RUN: burin %s -O0 -o - | FileCheck %s --check-prefix=KEPT
; KEPT: OpVariable
; RUN: burin %s --time-passes -filetype=null 2>&1 | FileCheck %s --check-prefix=TIME
; TIME: ms {{.*}}% import
; TIME: ms {{.*}}% promote
; TIME: ms 100.0% total
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %p) {
  %slot = alloca i32
  store i32 7, ptr %slot
  %x = load i32, ptr %slot
  store i32 %x, ptr addrspace(1) %p
  ret void
}
