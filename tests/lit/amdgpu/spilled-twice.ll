; A spilled scalar that an instruction reads twice, beside a literal, must still take one place on the constant bus.
; RUN: burin %s -mcpu=gfx1100 -O0 --max-sgprs=16 -o - | FileCheck %s
; RUN: burin %s -mcpu=gfx1100 -O0 --max-sgprs=16 -o %t.hsaco
; CHECK: v_readlane_b32
; CHECK: v_perm_b32 v{{[0-9]+}}, [[SAME:s[0-9]+]], [[SAME]], 0x302
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x0) {
  %x1 = mul i32 %x0, %x0
  %x2 = mul i32 %x1, %x1
  %x3 = mul i32 %x2, %x2
  %x4 = mul i32 %x3, %x3
  %x5 = mul i32 %x4, %x4
  %x6 = mul i32 %x5, %x5
  %x7 = mul i32 %x6, %x6
  %x8 = mul i32 %x7, %x7
  %x9 = mul i32 %x8, %x8
  %x10 = mul i32 %x9, %x9
  %x11 = mul i32 %x10, %x10
  %x12 = mul i32 %x11, %x11
  %x13 = mul i32 %x12, %x12
  %x14 = mul i32 %x13, %x13
  %x15 = mul i32 %x14, %x14
  %x16 = mul i32 %x15, %x15
  br label %use
use:
  %p0 = call i32 @llvm.amdgcn.perm(i32 %x0, i32 %x0, i32 770)
  store volatile i32 %p0, ptr addrspace(1) %out
  %p1 = call i32 @llvm.amdgcn.perm(i32 %x1, i32 %x1, i32 770)
  store volatile i32 %p1, ptr addrspace(1) %out
  %p2 = call i32 @llvm.amdgcn.perm(i32 %x2, i32 %x2, i32 770)
  store volatile i32 %p2, ptr addrspace(1) %out
  %p3 = call i32 @llvm.amdgcn.perm(i32 %x3, i32 %x3, i32 770)
  store volatile i32 %p3, ptr addrspace(1) %out
  %p4 = call i32 @llvm.amdgcn.perm(i32 %x4, i32 %x4, i32 770)
  store volatile i32 %p4, ptr addrspace(1) %out
  %p5 = call i32 @llvm.amdgcn.perm(i32 %x5, i32 %x5, i32 770)
  store volatile i32 %p5, ptr addrspace(1) %out
  %p6 = call i32 @llvm.amdgcn.perm(i32 %x6, i32 %x6, i32 770)
  store volatile i32 %p6, ptr addrspace(1) %out
  %p7 = call i32 @llvm.amdgcn.perm(i32 %x7, i32 %x7, i32 770)
  store volatile i32 %p7, ptr addrspace(1) %out
  %p8 = call i32 @llvm.amdgcn.perm(i32 %x8, i32 %x8, i32 770)
  store volatile i32 %p8, ptr addrspace(1) %out
  %p9 = call i32 @llvm.amdgcn.perm(i32 %x9, i32 %x9, i32 770)
  store volatile i32 %p9, ptr addrspace(1) %out
  %p10 = call i32 @llvm.amdgcn.perm(i32 %x10, i32 %x10, i32 770)
  store volatile i32 %p10, ptr addrspace(1) %out
  %p11 = call i32 @llvm.amdgcn.perm(i32 %x11, i32 %x11, i32 770)
  store volatile i32 %p11, ptr addrspace(1) %out
  %p12 = call i32 @llvm.amdgcn.perm(i32 %x12, i32 %x12, i32 770)
  store volatile i32 %p12, ptr addrspace(1) %out
  %p13 = call i32 @llvm.amdgcn.perm(i32 %x13, i32 %x13, i32 770)
  store volatile i32 %p13, ptr addrspace(1) %out
  %p14 = call i32 @llvm.amdgcn.perm(i32 %x14, i32 %x14, i32 770)
  store volatile i32 %p14, ptr addrspace(1) %out
  %p15 = call i32 @llvm.amdgcn.perm(i32 %x15, i32 %x15, i32 770)
  store volatile i32 %p15, ptr addrspace(1) %out
  %p16 = call i32 @llvm.amdgcn.perm(i32 %x16, i32 %x16, i32 770)
  store volatile i32 %p16, ptr addrspace(1) %out
  ret void
}
