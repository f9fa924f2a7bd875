; RUN: burin --explain %s -o - 2> %t.log | FileCheck %s
; RUN: FileCheck --check-prefix=EXPLAIN %s < %t.log
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: = OpFunction {{.*}}
; CHECK-NOT: OpFSub
; CHECK: OpExtInst {{.*}} distance
; EXPLAIN-LABEL: rules in @plain:
; EXPLAIN-DAG: rule distance fired
; EXPLAIN-DAG: rule length fired
define spir_func float @plain(<3 x float> %a, <3 x float> %b) {
  %first = fsub <3 x float> %a, %b
  %second = fsub <3 x float> %a, %b
  %squares = fmul reassoc contract <3 x float> %first, %second
  %sum = call reassoc contract float @llvm.vector.reduce.fadd(float 0.0, <3 x float> %squares)
  %root = call afn float @llvm.sqrt(float %sum)
  ret float %root
}

; CHECK-LABEL: = OpFunction {{.*}}
; CHECK-NOT: OpFSub
; CHECK: OpExtInst {{.*}} distance
define spir_func float @builtin(<4 x float> %a, <4 x float> %b) {
  %gap = fsub <4 x float> %a, %b
  %length = call spir_func float @_Z18__spirv_ocl_lengthDv4_f(<4 x float> %gap)
  ret float %length
}

; CHECK-LABEL: = OpFunction {{.*}}
; CHECK: OpDot
; CHECK: OpExtInst {{.*}} sqrt
; EXPLAIN-LABEL: rules in @exact_root:
; EXPLAIN: rule length_of_dot not formed: the sqrt lacks 'afn'
define spir_func float @exact_root(<2 x float> %v) {
  %squares = fmul reassoc contract <2 x float> %v, %v
  %sum = call reassoc contract float @llvm.vector.reduce.fadd(float -0.0, <2 x float> %squares)
  %root = call float @llvm.sqrt(float %sum)
  ret float %root
}

; CHECK-LABEL: = OpFunction {{.*}}
; CHECK-NOT: {{OpDot|length}}
; CHECK: OpExtInst {{.*}} sqrt
; EXPLAIN-LABEL: rules in @too_long:
; EXPLAIN: rule length not formed: it needs lanes(v) >= 2 and lanes(v) <= 4
define spir_func float @too_long(<8 x float> %v) {
  %squares = fmul fast <8 x float> %v, %v
  %sum = call fast float @llvm.vector.reduce.fadd(float -0.0, <8 x float> %squares)
  %root = call fast float @llvm.sqrt(float %sum)
  ret float %root
}

declare spir_func float @_Z18__spirv_ocl_lengthDv4_f(<4 x float>)
