; What branches, assumptions and a kernel's attributes settle.
; RUN: burin -mcpu=gfx1100 %s --verify-each --stop-after=drop-hints -o - | FileCheck %s --implicit-check-not=24301
; RUN: burin -mcpu=gfx1100 %s -O0 --verify-each -o /dev/null
; RUN: burin -mcpu=gfx1100 %s -o - | FileCheck %s --check-prefix=NOTE
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: define @settled_test
define amdgpu_kernel void @settled_test(ptr addrspace(1) %out, i32 %n) {
  %small = icmp ult i32 %n, 100
  br i1 %small, label %inside, label %done
inside:
  store volatile i32 1, ptr addrspace(1) %out
  %large = icmp sgt i32 %n, 200
  br i1 %large, label %never, label %done
never:
  store volatile i32 24301, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

; A signed bound says nothing of the unsigned reading, and holds only on its own side of the branch.
; CHECK-LABEL: define @unsettled_test
; CHECK: ult i1 (%arg1, i32 200)
; CHECK: slt i1 (%arg1, i32 300)
define amdgpu_kernel void @unsettled_test(ptr addrspace(1) %out, i32 %n) {
  %small = icmp slt i32 %n, 100
  br i1 %small, label %inside, label %done
inside:
  %below = icmp ult i32 %n, 200
  store volatile i1 %below, ptr addrspace(1) %out
  br label %done
done:
  %after = icmp slt i32 %n, 300
  store volatile i1 %after, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: define @assumed
; CHECK: lshr i32 (%arg1, i32 3)
; CHECK-NOT: assume
define amdgpu_kernel void @assumed(ptr addrspace(1) %out, i32 %n) {
  %positive = icmp sgt i32 %n, 0
  call void @llvm.assume(i1 %positive)
  %eighth = sdiv i32 %n, 8
  store i32 %eighth, ptr addrspace(1) %out
  ret void
}

define internal i32 @folds_if_constant(i32 %x) {
  %is = call i1 @llvm.is.constant.i32(i32 %x)
  %chosen = select i1 %is, i32 111, i32 222
  ret i32 %chosen
}

; CHECK-LABEL: define @is_constant
; CHECK: store (%arg0, i32 111)
; CHECK: store (%arg0, i32 222)
define amdgpu_kernel void @is_constant(ptr addrspace(1) %out, i32 %n) {
  %of_constant = call i32 @folds_if_constant(i32 5)
  store volatile i32 %of_constant, ptr addrspace(1) %out
  %of_argument = call i32 @folds_if_constant(i32 %n)
  store volatile i32 %of_argument, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: define @group_size
; CHECK: store (%arg0, i16 4)
; NOTE-NOT: hidden_hostcall_buffer
; NOTE: .name: group_size
define amdgpu_kernel void @group_size(ptr addrspace(1) %out) !reqd_work_group_size !{i32 32, i32 4, i32 1} {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %of_y = getelementptr i8, ptr addrspace(4) %hidden, i64 14
  %size = load i16, ptr addrspace(4) %of_y
  store volatile i16 %size, ptr addrspace(1) %out
  %groups = load i32, ptr addrspace(4) %hidden
  store volatile i32 %groups, ptr addrspace(1) %out
  ret void
}

; NOTE: hidden_hostcall_buffer
; NOTE-NOT: hidden_heap_v1
; NOTE: .name: calls_host
define amdgpu_kernel void @calls_host(ptr addrspace(1) %out) {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %place = getelementptr i8, ptr addrspace(4) %hidden, i64 80
  %buffer = load i64, ptr addrspace(4) %place
  store i64 %buffer, ptr addrspace(1) %out
  ret void
}
