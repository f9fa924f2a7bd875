; A call may differ from its callee in types of the same size, in further arguments, and in a result that it leaves.
; RUN: split-file %s %t
; RUN: cat %t/callees.ll %t/exact.ll > %t/exact-whole.ll && cat %t/callees.ll %t/loose.ll > %t/loose-whole.ll
; RUN: burin -mcpu=gfx1100 --verify-each %t/exact-whole.ll -o %t/exact.hsaco
; RUN: burin -mcpu=gfx1100 --verify-each %t/loose-whole.ll -o %t/loose.hsaco
; RUN: burin-compare %t/exact.hsaco %t/loose.hsaco --tolerance 0 | grep '^identical'
; RUN: cat %t/callees.ll %t/harmful.ll | %refused burin -mcpu=gfx1100 - | FileCheck %s
; CHECK-COUNT-4: the call does not match the type of @

;--- callees.ll
target triple = "amdgcn-amd-amdhsa"
define internal ptr addrspace(1) @after(ptr addrspace(1) %p, i32 %bytes) {
  %q = getelementptr i8, ptr addrspace(1) %p, i32 %bytes
  ret ptr addrspace(1) %q
}
define internal float @put(ptr addrspace(1) %p, float %x) {
  store float %x, ptr addrspace(1) %p
  ret float %x
}
define internal void @nothing() {
  ret void
}

;--- exact.ll
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %bits) {
  %p = call ptr addrspace(1) @after(ptr addrspace(1) %out, i32 12)
  %x = bitcast i32 %bits to float
  %y = call float @put(ptr addrspace(1) %p, float %x)
  ret void
}

;--- loose.ll
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %bits) {
  %flat = addrspacecast ptr addrspace(1) %out to ptr
  %address = call i64 @after(ptr %flat, <2 x i16> <i16 12, i16 0>)
  call void @put(i64 %address, i32 %bits, double 1.0)
  ret void
}

;--- harmful.ll
define amdgpu_kernel void @too_few(ptr addrspace(1) %out) {
  call void @put(ptr addrspace(1) %out)
  ret void
}
define amdgpu_kernel void @other_size(ptr addrspace(1) %out) {
  call void @put(ptr addrspace(1) %out, double 1.0)
  ret void
}
define amdgpu_kernel void @other_result(ptr addrspace(1) %out) {
  %x = call i32 @after(ptr addrspace(1) %out, i32 4)
  ret void
}
define amdgpu_kernel void @no_result() {
  %x = call i32 @nothing()
  ret void
}
