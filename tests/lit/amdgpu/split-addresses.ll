; An index is taken apart into a scalar base, a vector offset and a constant, but only where no step of it can wrap.
; RUN: cp %s %t.ll && %same-as-llc %t.ll
; RUN: %same-as-llc %t.ll --burin-flags=--disable=split-addresses
; RUN: burin -mcpu=gfx1100 %s -o - | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

define internal void @finish(ptr addrspace(1) %out, i32 %x) alwaysinline {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %p = getelementptr [64 x i32], ptr addrspace(1) %out, i32 %group, i32 %id
  store i32 %x, ptr addrspace(1) %p
  ret void
}

; Neighbouring rounds share a load, and no vector instruction works out an address.
; CHECK-LABEL: rounds:
; CHECK-NOT: v_add_co
; CHECK-NOT: global_load_b32
; CHECK: global_load_b128 v[{{.*}}], v{{[0-9]+}}, s[
; CHECK-NOT: global_load_b32
; CHECK: s_cbranch
define amdgpu_kernel void @rounds(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) !reqd_work_group_size !0 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %behind = mul i32 %group, -5
  %own = mul i32 %id, 3
  %row = add nsw i32 %behind, %own
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %sum = phi i32 [ 0, %entry ], [ %sum2, %body ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, 160
  br i1 %more, label %body, label %done
body:
  %j = add nsw i32 %row, %i
  %k = add nsw i32 %j, 1500
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %k
  %x = load i32, ptr addrspace(1) %p
  %turned = mul i32 %sum, 31
  %sum2 = add i32 %turned, %x
  br label %loop
done:
  call void @finish(ptr addrspace(1) %out, i32 %sum)
  ret void
}

; Each index is small, though its parts are not, or are negative.
define amdgpu_kernel void @wrapping(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in, i32 %n) !reqd_work_group_size !0 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %rounds = and i32 %n, 7
  %huge = add i32 %rounds, 2147483000
  %down = sub i32 0, %id
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %sum5, %loop ]
  %a0 = add i32 %huge, %id
  %a1 = add i32 %a0, %i
  %a2 = add i32 %a1, %huge
  %a = add nsw i32 %a2, 1400
  %pa = getelementptr i32, ptr addrspace(1) %in, i32 %a
  %xa = load i32, ptr addrspace(1) %pa
  %b0 = add nsw i32 %down, %i
  %b = add nsw i32 %b0, 64
  %pb = getelementptr i32, ptr addrspace(1) %in, i32 %b
  %xb = load i32, ptr addrspace(1) %pb
  %c0 = add nsw i32 %id, 1073741824
  %c1 = shl i32 %c0, 2
  %c = add nsw i32 %c1, %i
  %pc = getelementptr i32, ptr addrspace(1) %in, i32 %c
  %xc = load i32, ptr addrspace(1) %pc
  %d0 = trunc i32 %id to i8
  %d1 = add nsw i8 %d0, -32
  %d = zext i8 %d1 to i64
  %base = getelementptr i32, ptr addrspace(1) %in, i32 %i
  %pd = getelementptr i32, ptr addrspace(1) %base, i64 %d
  %xd = load i32, ptr addrspace(1) %pd
  %e0 = zext i32 %id to i64
  %e = shl i64 %e0, 30
  %far = getelementptr i32, ptr addrspace(1) %base, i64 %e
  %back = mul i64 %e0, -4294967292
  %pe = getelementptr i8, ptr addrspace(1) %far, i64 %back
  %xe = load i32, ptr addrspace(1) %pe
  %sum1 = add i32 %sum, %xa
  %sum2 = xor i32 %sum1, %xb
  %sum3 = add i32 %sum2, %xc
  %sum4 = xor i32 %sum3, %xd
  %sum5 = add i32 %sum4, %xe
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %i, %rounds
  br i1 %more, label %loop, label %done
done:
  call void @finish(ptr addrspace(1) %out, i32 %sum5)
  ret void
}

; CHECK-LABEL: stacked:
; CHECK: global_load_b64
define amdgpu_kernel void @stacked(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in, i32 %n) !reqd_work_group_size !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %row = mul i32 %id, %n
  %far = add nsw i32 %row, 100
  %next = add nsw i32 %far, 1
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %far
  %q = getelementptr i32, ptr addrspace(1) %in, i32 %next
  %x = load i32, ptr addrspace(1) %p
  %y = load i32, ptr addrspace(1) %q
  %difference = sub i32 %x, %y
  call void @finish(ptr addrspace(1) %out, i32 %difference)
  ret void
}

!0 = !{i32 64, i32 1, i32 1}
