; A switch stays one, hints become controls, and waves ask for reconvergence where that is allowed.
; FLAGS: --spirv-ext=all
; COUNT: 1 OpSwitch %\w+ %\w+ 1 %\w+ 5 %\w+$
; HAS: OpLoopMerge %\w+ %\w+ DontUnroll
; HAS: OpSelectionMerge %\w+ DontFlatten
; HAS: MaximallyReconvergesKHR
; LACKS: OpVariable %\w+ Function
target triple = "spirv-unknown-vulkan1.3-compute"
@cell = addrspace(3) global i32 undef
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
!2 = !{!"hlsl.controlflow.hint", i32 1}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
entry:
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %latch ]
  switch i32 %round, label %join [ i32 1, label %one i32 5, label %five ], !hlsl.controlflow.hint !2
one:
  store volatile i32 1, ptr addrspace(3) @cell
  br label %join
five:
  %sum = call i32 @llvm.spv.wave.reduce.sum(i32 %id)
  br label %join
join:
  %step = phi i32 [ 1, %loop ], [ 2, %one ], [ %sum, %five ]
  br label %latch
latch:
  %next = add i32 %round, %step
  %more = icmp ult i32 %next, %id
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}
