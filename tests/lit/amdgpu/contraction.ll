; -fp-contract fuses a product and a sum always, where the IR allows it, or never.
; RUN: burin -mcpu=gfx1100 %s -o - | FileCheck %s --check-prefixes=CHECK,ON
; RUN: burin -mcpu=gfx1100 %s -o - -fp-contract=on | FileCheck %s --check-prefixes=CHECK,ON
; RUN: burin -mcpu=gfx1100 %s -o - -fp-contract=fast | FileCheck %s --check-prefixes=CHECK,FAST
; RUN: burin -mcpu=gfx1100 %s -o - -fp-contract=off | FileCheck %s --implicit-check-not=v_fma
; RUN: burin -mtriple=spirv64 %s -o - -fp-contract=fast | FileCheck %s --check-prefix=STRICT --implicit-check-not=ContractionOff
; RUN: burin -mtriple=spirv64 %s -o - -fp-contract=off | FileCheck %s --check-prefix=SPIRV --implicit-check-not={{\ fma\ }}
; RUN: %refused burin %s -fp-contract=maybe | FileCheck %s --check-prefix=BAD
; SPIRV: ContractionOff
; STRICT: OpEntryPoint Kernel [[KERNEL:%[0-9]+]] "strict"
; STRICT: OpExecutionMode [[KERNEL]] ContractionOff
; BAD: bad value 'maybe' for -fp-contract; give fast, on or off
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: plain:
; ON-NOT: v_fma
; FAST: v_fma_f32
define spir_kernel void @plain(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %product = fmul float %a, %b
  %sum = fsub float %product, %c
  store float %sum, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: flagged:
; ON: v_fma
; FAST: v_fma
define spir_kernel void @flagged(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %product = fmul fast float %a, %b
  %sum = fadd fast float %product, %c
  store float %sum, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: either:
; ON: v_fma
; FAST: v_fma
define spir_kernel void @either(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %sum = call float @llvm.fmuladd.f32(float %a, float %b, float %c)
  store float %sum, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: strict:
; CHECK-NOT: v_fma
define spir_kernel void @strict(ptr addrspace(1) %out, float %a, float %b, float %c) strictfp {
  %product = call float @llvm.experimental.constrained.fmul.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %sum = call float @llvm.experimental.constrained.fadd.f32(float %product, float %c, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  store float %sum, ptr addrspace(1) %out
  ret void
}
