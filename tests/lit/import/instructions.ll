; RUN: burin %s --verify-each --stop-after=import -o %t.bir && FileCheck %s < %t.bir
; RUN: burin %t.bir --stop-after=import | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

@table = addrspace(1) global [2 x i32] [i32 1, i32 2]

; CHECK-LABEL: define @edges
; CHECK:       [[ADDRESS:%[0-9]+]] = gep p1 (p1 @table, i64 4) of(i8)
; CHECK-NEXT:  br -> b1
; CHECK:       switch (%arg0, i32 1, i32 1, i32 2, i32 1, i32 3, i32 0) -> b2, b3
; CHECK:       b3:
; CHECK-NEXT:  phi p1 (b1: [[ADDRESS]], b2: p1 0)
; CHECK-NOT:   b4
define ptr addrspace(1) @edges(i32 %x, i1 %c) {
  br i1 %c, label %choose, label %choose
dead:
  br label %end
end:
  %p = phi ptr addrspace(1) [ poison, %dead ], [ null, %other ], [ getelementptr (i8, ptr addrspace(1) @table, i64 4), %choose ], [ getelementptr (i8, ptr addrspace(1) @table, i64 4), %choose ]
  ret ptr addrspace(1) %p
choose:
  switch i32 %x, label %other [ i32 1, label %end  i32 2, label %end  i32 3, label %other ]
other:
  br label %end
}

; CHECK-LABEL: define @one_lane(f32 name("v"), f32 name("x")) -> f32x2
; CHECK:       [[SUM:%[0-9]+]] = fadd f32 (%arg1, %arg0)
; CHECK-NEXT:  construct f32x2 ([[SUM]], %arg0)
define <2 x float> @one_lane(<1 x float> %v, float %x) {
  %s = call float @llvm.vector.reduce.fadd(float %x, <1 x float> %v)
  %w = insertelement <1 x float> poison, float %s, i32 0
  %r = shufflevector <1 x float> %v, <1 x float> %w, <2 x i32> <i32 1, i32 0>
  ret <2 x float> %r
}

; CHECK-LABEL: define @flags
; CHECK:       slt i1 (i32 5, %arg0)
; CHECK-NEXT:  fule nnan i1 (f32 1.0, %arg1)
; CHECK-NEXT:  fdiv arcp ulp1 ulp2 f32
; CHECK-NEXT:  sqrt ulp1 f32
; CHECK-NEXT:  or disjoint i32
; CHECK-NEXT:  trunc nuw i8
; CHECK-NEXT:  ctlz nonzero i32 (%arg0)
; CHECK-NEXT:  add i128 (i128 7, i128 data"00000000000000000100000000000000")
; CHECK-NEXT:  fmul f32 (%arg1, %arg1)
; CHECK-NEXT:  assume
; CHECK-NEXT:  ret
define void @flags(i32 %x, float %f) {
  %a = icmp sgt i32 %x, 5
  %b = fcmp nnan uge float %f, 1.0
  %c = fdiv arcp float %f, %f, !fpmath !{float 2.5}
  %d = call float @llvm.sqrt(float %f), !fpmath !{float 2.0}
  %e = or disjoint i32 %x, 1
  %g = trunc nuw i32 %x to i8
  %h = call i32 @llvm.ctlz(i32 %x, i1 true)
  %i = add i128 7, 18446744073709551616
  %j = call float @llvm.experimental.constrained.fmul(float %f, float %f, metadata !"round.dynamic", metadata !"fpexcept.strict")
  call void @llvm.assume(i1 %a)
  %k = call i1 @llvm.expect(i1 %a, i1 true)
  ret void
}

; CHECK-LABEL: define @nested
; CHECK:       [[INNER:%[0-9]+]] = extract [2 x i8] (%arg0) #1
; CHECK-NEXT:  [[CHANGED:%[0-9]+]] = insert [2 x i8] ([[INNER]], i8 9) #0
; CHECK-NEXT:  insert {i32, [2 x i8]} (%arg0, [[CHANGED]]) #1
define {i32, [2 x i8]} @nested({i32, [2 x i8]} %s) {
  %r = insertvalue {i32, [2 x i8]} %s, i8 9, 1, 0
  ret {i32, [2 x i8]} %r
}

; CHECK-LABEL: define @memory
; CHECK:       load i32 (%arg0) align(4) nontemporal invariant
; CHECK-NEXT:  atomicrmw f32 (%arg0, f32 1.0) rmw(fadd) align(4) order(relaxed) scope(device) one_space no_fine_grained not_private
; CHECK-NEXT:  [[OLD:%[0-9]+]] = cmpxchg i32 (%arg0, i32 1, i32 2) align(4) order(acq_rel) failure_order(acquire) volatile
; CHECK-NEXT:  [[SAME:%[0-9]+]] = eq i1 ([[OLD]], i32 1)
; CHECK-NEXT:  construct {i32, i1} ([[OLD]], [[SAME]])
; CHECK-NEXT:  fence order(release) scope(workgroup)
; CHECK-NEXT:  memcpy (%arg0, p1 @table, i64 8) align(2) source_align(4)
define void @memory(ptr %p) {
  %a = load i32, ptr %p, !invariant.load !{}, !nontemporal !{i32 1}
  %b = atomicrmw fadd ptr %p, float 1.0 syncscope("agent-one-as") monotonic, !amdgpu.no.fine.grained.memory !{}, !noalias.addrspace !{i32 5, i32 6}
  %c = cmpxchg volatile ptr %p, i32 1, i32 2 release acquire
  fence syncscope("workgroup") release
  call void @llvm.memcpy(ptr align 2 %p, ptr addrspace(1) align 4 @table, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: define @first_lane
; CHECK:       [[LATER:%[0-9]+]] = select i64 ({{%[0-9]+}}, i64 2, i64 1)
; CHECK:       select i64 ({{%[0-9]+}}, [[LATER]], i64 0)
define i64 @first_lane(<2 x i1> %v) {
  %lane = call i64 @llvm.experimental.cttz.elts(<2 x i1> %v, i1 false)
  ret i64 %lane
}
