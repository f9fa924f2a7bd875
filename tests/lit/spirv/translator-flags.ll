; llvm-spirv's command line, as its callers spell it.
; RUN: rm -rf %t && mkdir %t && ln -s %build/burin %t/llvm-spirv

; DPC++
; RUN: %t/llvm-spirv -o %t/k.spv -spirv-max-version=1.5 -spirv-debug-info-version=nonsemantic-shader-200 \
; RUN:   -spirv-allow-extra-diexpressions -spirv-allow-unknown-intrinsics=llvm.genx. -spirv-preserve-auxdata \
; RUN:   -spirv-ext=-all,+SPV_INTEL_joint_matrix,+SPV_INTEL_optnone,+SPV_INTEL_long_constant_composite %s
; chipStar, and PoCL
; RUN: %t/llvm-spirv --spirv-max-version=1.2 --spirv-ext=+all --spirv-lower-const-expr %s -o %t/k.spv
; RUN: %t/llvm-spirv --spirv-target-env=CL2.0 --spirv-gen-kernel-arg-name-md --spirv-max-version=1.2 -o %t/k.spv %s
; Triton XPU
; RUN: %t/llvm-spirv --spirv-ext=+all,-SPV_KHR_untyped_pointers --spirv-mem2reg --spirv-tools-dis %s -o - \
; RUN:   --preserve-ocl-kernel-arg-type-metadata-through-string --spirv-allow-unknown-intrinsics=llvm.genx.GenISA. \
; RUN:   | FileCheck %s --implicit-check-not=ContractionOff
; CHECK: Version: 1.0
; CHECK: OpString "kernel_arg_type.k.float*,"

; RUN: %t/llvm-spirv --spirv-fp-contract=off --spirv-tools-dis %s -o - | FileCheck %s --check-prefix=OFF
; OFF: ContractionOff

; RUN: %t/llvm-spirv --spirv-allow-unknown-intrinsics --spirv-tools-dis %root/tests/spirv/cases/unknown-intrinsic-refused.ll \
; RUN:   -o - | FileCheck %s --check-prefix=ANY
; ANY: "llvm.other.id" Import

; RUN: %refused %t/llvm-spirv -r %t/k.spv | FileCheck %s --check-prefix=REVERSE
; REVERSE: burin does not read SPIR-V
; RUN: %refused %t/llvm-spirv --spirv-debug-info-version=dwarf %s | FileCheck %s --check-prefix=CHOICE
; CHOICE: give one of legacy, ocl-100
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out) !kernel_arg_type !{!"float*"} {
  store float 1.0, ptr addrspace(1) %out
  ret void
}
