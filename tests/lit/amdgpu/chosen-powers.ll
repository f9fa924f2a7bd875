; A division by a power of two that is chosen at run time is a shift.
; RUN: cp %s %t.ll && %same-as-llc %t.ll
; RUN: burin -mcpu=gfx1100 %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: powers:
; CHECK-NOT: {{v_rcp|v_mul_hi|ctz}}
; CHECK-LABEL: not_a_power:
; CHECK: v_rcp
define amdgpu_kernel void @powers(ptr addrspace(1) %io) !reqd_work_group_size !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %p = getelementptr [64 x i32], ptr addrspace(1) %io, i32 %group, i32 %id
  %x = load i32, ptr addrspace(1) %p
  %odd = trunc i32 %id to i1
  %low = icmp ult i32 %id, 20
  %inner = select i1 %odd, i8 -128, i8 4
  %narrow = select i1 %low, i8 1, i8 %inner
  %byte = trunc i32 %x to i8
  %q8 = udiv i8 %byte, %narrow
  %wide = zext i8 %narrow to i32
  %q32 = udiv i32 %x, %wide
  %amount = lshr i32 %id, 1
  %shifted = shl i32 1, %amount
  %q = udiv i32 %x, %shifted
  %r = urem i32 %x, %shifted
  %a = zext i8 %q8 to i32
  %b = add i32 %a, %q32
  %c = xor i32 %b, %q
  %d = add i32 %c, %r
  store i32 %d, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @not_a_power(ptr addrspace(1) %io) !reqd_work_group_size !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %p = getelementptr [64 x i32], ptr addrspace(1) %io, i32 %group, i32 %id
  %x = load i32, ptr addrspace(1) %p
  %odd = trunc i32 %id to i1
  %divisor = select i1 %odd, i32 16, i32 6
  %q = udiv i32 %x, %divisor
  store i32 %q, ptr addrspace(1) %p
  ret void
}

!0 = !{i32 64, i32 1, i32 1}
