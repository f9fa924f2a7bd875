; The code is IR up to selection, and machine code from then on.
; RUN: burin %s -mcpu=gfx1100 --stop-after=addresses -o - | FileCheck %s --check-prefix=IR
; RUN: burin %s -mcpu=gfx1100 --stop-after=select -o - | FileCheck %s --check-prefix=MACHINE
; RUN: burin %s -mcpu=gfx1100 --print-after=addresses,select -filetype=null 2>&1 | FileCheck %s --check-prefixes=IR,MACHINE
; IR: store (%{{[0-9]+}}, i32 7)
; MACHINE: global_store_b32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  store i32 7, ptr addrspace(1) %out
  ret void
}
