; For this triple the extremes of integers are comparisons and choices. So is a struct that is chosen round a loop.
target triple = "spir64-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %low = load <4 x i8>, ptr addrspace(1) %in
  %at.high = getelementptr i8, ptr addrspace(1) %in, i64 126
  %high = load <4 x i8>, ptr addrspace(1) %at.high, align 1
  %umin = call <4 x i8> @llvm.umin(<4 x i8> %low, <4 x i8> %high)
  %umax = call <4 x i8> @llvm.umax(<4 x i8> %low, <4 x i8> %high)
  %smin = call <4 x i8> @llvm.smin(<4 x i8> %low, <4 x i8> %high)
  %smax = call <4 x i8> @llvm.smax(<4 x i8> %low, <4 x i8> %high)
; EXPECT: 0x03020100 0x81807f7e 0x81800100 0x03027f7e
  store <4 x i8> %umin, ptr addrspace(1) %out
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store <4 x i8> %umax, ptr addrspace(1) %out.1
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i32 2
  store <4 x i8> %smin, ptr addrspace(1) %out.2
  %out.3 = getelementptr i32, ptr addrspace(1) %out, i32 3
  store <4 x i8> %smax, ptr addrspace(1) %out.3
  %three = extractelement <4 x i8> %low, i32 3
  %bound = zext i8 %three to i32
  br label %loop
loop:
  %pair = phi { i32, [2 x i32] } [ { i32 7, [2 x i32] [i32 8, i32 9] }, %entry ], [ %chosen, %loop ]
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %changed = insertvalue { i32, [2 x i32] } %pair, i32 %round, 1, 1
  %isEarly = icmp ult i32 %round, %bound
  %chosen = select i1 %isEarly, { i32, [2 x i32] } %changed, { i32, [2 x i32] } %pair
  %next = add i32 %round, 1
  %more = icmp ult i32 %next, 6
  br i1 %more, label %loop, label %done
done:
; EXPECT: 7 8 2
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i32 4
  store { i32, [2 x i32] } %chosen, ptr addrspace(1) %out.4
  ret void
}
