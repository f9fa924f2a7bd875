; A kernel is charged the LDS and the stack of the functions that it can reach, and of no others.
; RUN: cp %s %t.ll && %same-as-llc %t.ll
; RUN: burin -mcpu=gfx1100 %s -o %t.o --resources=json | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

@first = internal addrspace(3) global [10000 x i32] poison
@second = internal addrspace(3) global [11000 x i32] poison
@small = internal addrspace(3) global [64 x i32] poison
@pointed = internal addrspace(3) global [128 x i32] poison
@table = internal addrspace(1) constant [2 x ptr] [ptr @usesSmall, ptr @usesPointed]

define internal i32 @swap(ptr addrspace(3) %array, i32 %x) alwaysinline {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(3) %array, i32 %id
  store volatile i32 %x, ptr addrspace(3) %p
  %back = load volatile i32, ptr addrspace(3) %p
  %sum = add i32 %back, %id
  ret i32 %sum
}

define internal i32 @usesSmall(i32 %n) {
  %x = call i32 @swap(ptr addrspace(3) @small, i32 %n)
  %ends = icmp eq i32 %n, 0
  br i1 %ends, label %end, label %deeper
deeper:
  %inner = call i32 @usesSmall(i32 0)
  %both = mul i32 %inner, %x
  ret i32 %both
end:
  ret i32 %x
}

define internal i32 @usesPointed(i32 %n) {
  %x = call i32 @swap(ptr addrspace(3) @pointed, i32 %n)
  ret i32 %x
}

define internal i32 @usesFirst(i32 %n) {
  %x = call i32 @swap(ptr addrspace(3) @first, i32 %n)
  %ends = icmp eq i32 %n, 0
  br i1 %ends, label %end, label %deeper
deeper:
  %inner = call i32 @usesFirst(i32 0)
  %both = mul i32 %inner, %x
  ret i32 %both
end:
  %last = call i32 @usesSmall(i32 %x)
  ret i32 %last
}

define internal i32 @usesSecond(i32 %n) {
  %frame = alloca [500 x i32], addrspace(5)
  store volatile i32 %n, ptr addrspace(5) %frame
  %x = call i32 @swap(ptr addrspace(3) @second, i32 %n)
  %ends = icmp eq i32 %n, 0
  br i1 %ends, label %end, label %deeper
deeper:
  %inner = call i32 @usesSecond(i32 0)
  %both = mul i32 %inner, %x
  ret i32 %both
end:
  ret i32 %x
}

; CHECK-LABEL: "a"
; CHECK: "lds_bytes": 40256,
; CHECK: "scratch_bytes": {{[0-9]?[0-9]}},
define amdgpu_kernel void @a(ptr addrspace(1) %out) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x = call i32 @usesFirst(i32 %id)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %x, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: "b"
; CHECK: "lds_bytes": 44000,
; CHECK: "scratch_bytes": 20{{[0-9][0-9]}},
define amdgpu_kernel void @b(ptr addrspace(1) %out) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x = call i32 @usesSecond(i32 %id)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %x, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: "indirect"
; CHECK: "lds_bytes": 768,
define amdgpu_kernel void @indirect(ptr addrspace(1) %out) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %which = and i32 %id, 1
  %entry = getelementptr ptr, ptr addrspace(1) @table, i32 %which
  %callee = load ptr, ptr addrspace(1) %entry
  %x = call i32 %callee(i32 %id)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %x, ptr addrspace(1) %to
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="64,64" }
