; RUN: burin -mcpu=gfx1100 %s -o - | FileCheck %s
; llc does write past the end, so it is no reference for the first.
; RUN: llvm-extract -S --func=after_a_search %s -o %t.ll && %same-as-llc %t.ll
target triple = "amdgcn-amd-amdhsa"

; A vector that is written past its end is poison, but no other register may change.
; CHECK-LABEL: past_the_end:
; CHECK: s_min_u32 [[INDEX:s[0-9]+]], s{{[0-9]+}}, 7
; CHECK: s_mov_b32 m0, [[INDEX]]
; CHECK: v_movreld_b32
define amdgpu_kernel void @past_the_end(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %index) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <8 x i32>, ptr addrspace(1) %in, i32 %lane
  %to = getelementptr <8 x i32>, ptr addrspace(1) %out, i32 %lane
  %old = load <8 x i32>, ptr addrspace(1) %from
  %new = insertelement <8 x i32> %old, i32 5, i32 %index
  %fits = icmp ult i32 %index, 8
  %kept = select i1 %fits, <8 x i32> %new, <8 x i32> %old
  store <8 x i32> %kept, ptr addrspace(1) %to
  ret void
}

; The counter is uniform in the loop, but lanes leave with different values, and then take turns.
; CHECK-LABEL: after_a_search:
; CHECK: v_readfirstlane_b32
; CHECK: v_movreld_b32
define amdgpu_kernel void @after_a_search(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <8 x i32>, ptr addrspace(1) %in, i32 %lane
  %to = getelementptr <8 x i32>, ptr addrspace(1) %out, i32 %lane
  %old = load <8 x i32>, ptr addrspace(1) %from
  br label %search
search:
  %i = phi i32 [ 0, %entry ], [ %next, %search ]
  %index = and i32 %i, 7
  %element = extractelement <8 x i32> %old, i32 %index
  %next = add i32 %i, 1
  %bits = and i32 %element, 3
  %limit = add i32 %bits, %lane
  %more = icmp ult i32 %next, %limit
  br i1 %more, label %search, label %found
found:
  %new = insertelement <8 x i32> %old, i32 %next, i32 %index
  store <8 x i32> %new, ptr addrspace(1) %to
  ret void
}
