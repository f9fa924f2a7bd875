; llvm.arithmetic.fence, which clang makes under -fprotect-parens, is compiled.
; FLAGS:
; COUNT: 2 OpFAdd
; LACKS: OpExtension
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %inner = fadd reassoc float %a, %b
  %kept = call float @llvm.arithmetic.fence.f32(float %inner)
  %sum = fadd reassoc float %kept, %c
  store float %sum, ptr addrspace(1) %out
  ret void
}

declare float @llvm.arithmetic.fence.f32(float)
