; An i128 is aligned to 8 bytes, as in LLVM 22, unless the module's layout or a flag says 16.
; RUN: burin -mcpu=gfx1100 %s -o - | grep '.offset: 8'
; RUN: burin -mcpu=gfx1100 %s -o - --align-i128 | FileCheck %s
; RUN: sed 's/i64:64/i128:128/' %s | burin -mcpu=gfx1100 - | FileCheck %s
; CHECK-NOT: .offset: 8
; CHECK: .offset: 16
target triple = "amdgcn-amd-amdhsa"
target datalayout = "e-i64:64-A5-G1"
define amdgpu_kernel void @k(ptr addrspace(1) %out, i128 %a) "amdgpu-no-implicitarg-ptr" {
  store i128 %a, ptr addrspace(1) %out
  ret void
}
