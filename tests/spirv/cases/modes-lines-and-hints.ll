; Execution modes, argument metadata, source lines, unroll hints and directed conversions.
; FLAGS: -g
; HAS: OpExecutionMode %\w+ LocalSize 8 4 1
; HAS: OpExecutionMode %\w+ VecTypeHint 262149
; HAS: OpExecutionMode %\w+ SubgroupSize 16
; LACKS: ContractionOff
; HAS: OpName %\w+ "samples"
; HAS: OpDecorate %\w+ Volatile
; HAS: OpString "say \\"hi\\".cl"
; HAS: OpLine %\w+ 12 5
; HAS: OpLoopMerge %\w+ %\w+ PartialCount 4
; COUNT: 1 FPRoundingMode RTN
; COUNT: 1 SaturatedConversion
target triple = "spirv64-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %0, i32 %n) strictfp !dbg !12 !reqd_work_group_size !1 !vec_type_hint !2 !intel_reqd_sub_group_size !3 !kernel_arg_name !4 !kernel_arg_type_qual !5 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %real = call float @llvm.experimental.constrained.sitofp.f32.i32(i32 %i, metadata !"round.downward", metadata !"fpexcept.ignore") strictfp
  store volatile float %real, ptr addrspace(1) %0, !dbg !13
  %byte = trunc i32 %i to i8, !spirv.Decorations !8
  store volatile i8 %byte, ptr addrspace(1) %0
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !6
done:
  ret void
}
!opencl.enable.FP_CONTRACT = !{}
!llvm.dbg.cu = !{!10}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 8, i32 4, i32 1}
!2 = !{<4 x float> poison, i32 0}
!3 = !{i32 16}
!4 = !{!"samples", !"n"}
!5 = !{!"volatile", !""}
!6 = distinct !{!6, !7}
!7 = !{!"llvm.loop.unroll.count", i32 4}
!8 = !{!9}
!9 = !{i32 28}
!10 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !11, emissionKind: LineTablesOnly)
!11 = !DIFile(filename: "say \22hi\22.cl", directory: "")
!12 = distinct !DISubprogram(name: "k", file: !11, unit: !10, spFlags: DISPFlagDefinition)
!13 = !DILocation(line: 12, column: 5, scope: !12)
