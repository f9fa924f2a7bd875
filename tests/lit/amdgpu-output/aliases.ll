; An alias of a kernel can be loaded as a kernel. One of a variable names the same bytes.
; RUN: burin --verify-each -mcpu=gfx1100 %s -o %t.hsaco && llvm-nm -D %t.hsaco | FileCheck %s
; RUN: llvm-readelf --notes %t.hsaco | FileCheck %s --check-prefix=NOTE
; RUN: burin -mcpu=gfx1100 %s -o - | llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx1100 -filetype=obj | llvm-nm - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK:      [[PLACE:[0-9a-f]+]] D counter
; CHECK-NEXT: [[PLACE]] D counter_too
; CHECK:      T exported
; CHECK-NEXT: R exported.kd
; NOTE:       .symbol: exported.kd
@before = addrspace(1) global i32 1
@counter = addrspace(1) global i32 2
@counter_too = alias i32, ptr addrspace(1) @counter
@exported = alias void (), ptr @kernel

define internal amdgpu_kernel void @kernel() {
  store i32 3, ptr addrspace(1) @counter_too
  ret void
}
