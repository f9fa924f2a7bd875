; Under the name llvm-spirv, the output is a binary beside the input.
; REQUIRES: judges
; RUN: rm -rf %t && mkdir %t && cp %s %t/in.ll && ln -s %build/burin %t/llvm-spirv
; RUN: %t/llvm-spirv --spirv-max-version=1.1 --spirv-ext=+all %t/in.ll
; RUN: spirv-val %t/in.spv && spirv-dis %t/in.spv | FileCheck %s
; RUN: %t/llvm-spirv -o=%t/other -spirv-max-version=1.1 -spirv-ext=-all,+SPV_INTEL_joint_matrix < %s
; RUN: cmp %t/in.spv %t/other
; CHECK: Version: 1.0
; CHECK: OpEntryPoint Kernel %k "k"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k() {
  ret void
}
