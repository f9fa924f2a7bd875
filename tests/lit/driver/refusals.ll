; Each cause is told once for each function, at its source line, and names stay on their line.
; RUN: %refused burin %s -o - | FileCheck %s --implicit-check-not=error:
; CHECK:      refusals.ll: error: thread-local variables are not supported
; CHECK-NEXT: at: @counter
; CHECK:      sum.cl:12:5: error: the type fp128 is not supported
; CHECK-NEXT: in: @k
; CHECK-NEXT: at: %a = load fp128
; CHECK-NEXT: fix: use half, bfloat, float or double
; CHECK:      error: the instruction 'va_arg' is not supported
; CHECK-NEXT: in: @two\0Alines
; CHECK:      error: llvm.experimental.constrained.fadd is not supported with the rounding mode upward
target triple = "spirv64"

@counter = thread_local addrspace(1) global i32 0

define spir_kernel void @k(ptr addrspace(1) %p) !dbg !3 {
  %a = load fp128, ptr addrspace(1) %p, !dbg !4
  store fp128 %a, ptr addrspace(1) %p
  ret void
}

define float @"two\0Alines"(ptr %list) strictfp {
  %x = va_arg ptr %list, float
  %y = call float @llvm.experimental.constrained.fadd.f32(float %x, float %x, metadata !"round.upward", metadata !"fpexcept.ignore")
  ret float %y
}

define internal void @never_called(fp128 %x) {
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !2)
!2 = !DIFile(filename: "sum.cl", directory: "")
!3 = distinct !DISubprogram(name: "k", file: !2, unit: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 12, column: 5, scope: !3)
