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

; CHECK-LABEL: = OpFunction {{.*}}
; CHECK-NOT: OpFMul
; CHECK: OpDot
define spir_func float @dot(<3 x float> %a, <3 x float> %b) {
  %products = fmul reassoc contract <3 x float> %a, %b
  %sum = call reassoc contract float @llvm.vector.reduce.fadd(float -0.0, <3 x float> %products)
  ret float %sum
}

; CHECK-LABEL: = OpFunction {{.*}}
; CHECK-NOT: {{length|distance}}
; CHECK: OpExtInst {{.*}} sqrt
define spir_func float @different_factors(<3 x float> %a, <3 x float> %b) {
  %squares = fmul fast <3 x float> %a, %b
  %sum = call fast float @llvm.vector.reduce.fadd(float -0.0, <3 x float> %squares)
  %root = call fast float @llvm.sqrt(float %sum)
  ret float %root
}

; CHECK-LABEL: = OpFunction {{.*}}
; CHECK-NOT: {{length|distance}}
; CHECK: OpExtInst {{.*}} sqrt
define spir_func float @other_start(<3 x float> %a) {
  %squares = fmul fast <3 x float> %a, %a
  %sum = call fast float @llvm.vector.reduce.fadd(float 1.0, <3 x float> %squares)
  %root = call fast float @llvm.sqrt(float %sum)
  ret float %root
}

; CHECK-LABEL: = OpFunction {{.*}}
; CHECK-NOT: {{OpDot|length}}
; CHECK: OpExtInst {{.*}} sqrt
define spir_func float @in_order(<3 x float> %a) {
  %squares = fmul contract <3 x float> %a, %a
  %sum = call contract float @llvm.vector.reduce.fadd(float -0.0, <3 x float> %squares)
  %root = call fast float @llvm.sqrt(float %sum)
  ret float %root
}

; CHECK-LABEL: = OpFunction {{.*}}
; CHECK: OpFSub
; CHECK-NOT: OpDot
; CHECK: OpExtInst {{.*}} distance
define spir_func float @shared_difference(<3 x float> %a, <3 x float> %b, ptr %out) {
  %gap = fsub <3 x float> %a, %b
  store <3 x float> %gap, ptr %out
  %sum = call reassoc contract float @llvm.spv.fdot(<3 x float> %gap, <3 x float> %gap)
  %root = call afn float @llvm.sqrt(float %sum)
  ret float %root
}

; CHECK-LABEL: = OpFunction {{.*}}
; CHECK-NOT: {{length|OpFDiv}}
; CHECK: OpExtInst {{.*}} normalize
define spir_func <3 x float> @direction(<3 x float> %a) {
  %squares = fmul fast <3 x float> %a, %a
  %sum = call fast float @llvm.vector.reduce.fadd(float -0.0, <3 x float> %squares)
  %root = call fast float @llvm.sqrt(float %sum)
  %first = insertelement <3 x float> poison, float %root, i32 0
  %all = shufflevector <3 x float> %first, <3 x float> poison, <3 x i32> zeroinitializer
  %unit = fdiv fast <3 x float> %a, %all
  ret <3 x float> %unit
}

; CHECK-LABEL: = OpFunction {{.*}}
; CHECK-NOT: {{distance|OpFDiv}}
; CHECK: OpExtInst {{.*}} normalize
define spir_func <3 x float> @direction_by_reciprocal(<3 x float> %a, <3 x float> %b) {
  %gap = fsub <3 x float> %a, %b
  %length = call float @llvm.spv.length(<3 x float> %gap)
  %inverse = fdiv fast float 1.0, %length
  %first = insertelement <3 x float> poison, float %inverse, i32 0
  %all = shufflevector <3 x float> %first, <3 x float> poison, <3 x i32> zeroinitializer
  %unit = fmul fast <3 x float> %all, %gap
  ret <3 x float> %unit
}

; CHECK-LABEL: = OpFunction {{.*}}
; CHECK-NOT: normalize
; CHECK: OpFDiv
; EXPLAIN-LABEL: rules in @zeros_give_nan:
; EXPLAIN: rule normalize not formed: the fdiv lacks 'nnan' and 'ninf'
define spir_func <3 x float> @zeros_give_nan(<3 x float> %a) {
  %length = call float @llvm.spv.length(<3 x float> %a)
  %first = insertelement <3 x float> poison, float %length, i32 0
  %all = shufflevector <3 x float> %first, <3 x float> poison, <3 x i32> zeroinitializer
  %unit = fdiv arcp <3 x float> %a, %all
  ret <3 x float> %unit
}

declare spir_func float @_Z18__spirv_ocl_lengthDv4_f(<4 x float>)
