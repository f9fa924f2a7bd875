; Which loads and stores go, and which must stay.
; RUN: burin -mcpu=gfx1100 %s --verify-each --stop-after=drop-hints -o - | FileCheck %s
; RUN: burin -mcpu=gfx1100 %s --verify-each -o /dev/null
target triple = "amdgcn-amd-amdhsa"
@tile = internal addrspace(3) global [64 x i32] undef
@table = internal addrspace(4) constant [2 x <2 x i16>] [<2 x i16> <i16 1, i16 2>, <2 x i16> <i16 3, i16 77>]
@set_by_host = addrspace(4) externally_initialized constant i32 5

; CHECK-LABEL: define @stored_value
; CHECK-NOT: load
; CHECK: store (%arg2, %arg3)
define amdgpu_kernel void @stored_value(ptr addrspace(1) noalias %a, ptr addrspace(1) noalias %b, ptr addrspace(1) %out, i32 %x) {
  store i32 %x, ptr addrspace(1) %a
  store i32 0, ptr addrspace(1) %b
  %again = load i32, ptr addrspace(1) %a
  store i32 %again, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: define @may_overlap
; CHECK: load i32 (%arg0)
define amdgpu_kernel void @may_overlap(ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %x) {
  store i32 %x, ptr addrspace(1) %a
  store i32 0, ptr addrspace(1) %b
  %again = load i32, ptr addrspace(1) %a
  store volatile i32 %again, ptr addrspace(1) %b
  ret void
}

; CHECK-LABEL: define @types
; CHECK-NOT: load
; CHECK: store (%arg1, i8 0)
; CHECK-NEXT: load i32 (%arg0)
define amdgpu_kernel void @types(ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %x) {
  store i32 %x, ptr addrspace(1) %a, !tbaa !0
  store float 0.0, ptr addrspace(1) %b, !tbaa !1
  %past_float = load i32, ptr addrspace(1) %a, !tbaa !0
  store volatile i32 %past_float, ptr addrspace(3) @tile
  store i8 0, ptr addrspace(1) %b, !tbaa !2
  %past_char = load i32, ptr addrspace(1) %a, !tbaa !0
  store volatile i32 %past_char, ptr addrspace(3) @tile
  ret void
}

; CHECK-LABEL: define @known_at_join
; CHECK: load i32
; CHECK-NOT: load
; CHECK: phi i32
; CHECK-NOT: load
; CHECK: ret
define amdgpu_kernel void @known_at_join(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %state, i1 %reset) {
  br i1 %reset, label %clear, label %keep
clear:
  store i32 3, ptr addrspace(1) %state
  br label %join
keep:
  %old = load i32, ptr addrspace(1) %state
  store volatile i32 %old, ptr addrspace(1) %out
  br label %join
join:
  %now = load i32, ptr addrspace(1) %state
  store i32 %now, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: define @overwritten
; CHECK-NOT: store (%arg0, i32 0)
; CHECK: store (%arg0, i32 1)
define amdgpu_kernel void @overwritten(ptr addrspace(1) %out) {
  store i32 0, ptr addrspace(1) %out
  store i32 0, ptr addrspace(3) @tile
  store i32 1, ptr addrspace(1) %out
  ret void
}

; Other work-items see the first store, and may change the value, even through a noalias parameter.
; CHECK-LABEL: define @barrier
; CHECK: store (%arg0, i32 0)
; CHECK: amd.barrier
; CHECK-NEXT: load i32 (%arg0)
define amdgpu_kernel void @barrier(ptr addrspace(1) noalias %shared) {
  store i32 0, ptr addrspace(1) %shared
  call void @llvm.amdgcn.s.barrier()
  %seen = load i32, ptr addrspace(1) %shared
  %more = add i32 %seen, 1
  store i32 %more, ptr addrspace(1) %shared
  ret void
}

; CHECK-LABEL: define @sum_in_register
; CHECK: load f32 (%arg0)
; CHECK: phi f32
; CHECK-NOT: store
; CHECK: condbr
; CHECK: store (%arg0,
define amdgpu_kernel void @sum_in_register(ptr addrspace(1) noalias %sum, ptr addrspace(1) noalias %in, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %p = getelementptr float, ptr addrspace(1) %in, i32 %i
  %x = load float, ptr addrspace(1) %p
  %old = load float, ptr addrspace(1) %sum
  %new = fadd float %old, %x
  store float %new, ptr addrspace(1) %sum
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; A store that only some runs make must not be made by all.
; CHECK-LABEL: define @guarded_store
; CHECK: phi i32
; CHECK: store (%arg0,
; CHECK: condbr
; CHECK-NOT: store
; CHECK: ret
define amdgpu_kernel void @guarded_store(ptr addrspace(1) noalias %found, i32 %wanted, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %latch]
  %square = mul i32 %i, %i
  %matches = icmp eq i32 %square, %wanted
  br i1 %matches, label %note, label %latch
note:
  store i32 %i, ptr addrspace(1) %found
  br label %latch
latch:
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define internal i32 @apart(ptr addrspace(1) noalias %a, ptr addrspace(1) noalias %b) {
  store i32 7, ptr addrspace(1) %a
  store i32 8, ptr addrspace(1) %b
  %again = load i32, ptr addrspace(1) %a
  ret i32 %again
}

; The promise holds within one call, and not from one to the next.
; CHECK-LABEL: define @inlined_noalias
; CHECK-NOT: load
; CHECK: store (p3 @tile, i32 7)
; CHECK: load i32 (%arg0)
define amdgpu_kernel void @inlined_noalias(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c, ptr addrspace(1) %d) {
  %first = call i32 @apart(ptr addrspace(1) %a, ptr addrspace(1) %b)
  store volatile i32 %first, ptr addrspace(3) @tile
  %second = call i32 @apart(ptr addrspace(1) %c, ptr addrspace(1) %d)
  %after = load i32, ptr addrspace(1) %a
  store volatile i32 %after, ptr addrspace(3) @tile
  ret void
}

; CHECK-LABEL: define @constants
; CHECK: store (%arg0, i16 77)
; CHECK: load i32 (p4 @set_by_host)
define amdgpu_kernel void @constants(ptr addrspace(1) %out) {
  %known = load i16, ptr addrspace(4) getelementptr (i8, ptr addrspace(4) @table, i64 6)
  store volatile i16 %known, ptr addrspace(1) %out
  %unknown = load i32, ptr addrspace(4) @set_by_host
  store volatile i32 %unknown, ptr addrspace(1) %out
  ret void
}

!0 = !{!3, !3, i64 0}
!1 = !{!4, !4, i64 0}
!2 = !{!5, !5, i64 0}
!3 = !{!"int", !5, i64 0}
!4 = !{!"float", !5, i64 0}
!5 = !{!"omnipotent char", !6, i64 0}
!6 = !{!"Simple C++ TBAA"}
