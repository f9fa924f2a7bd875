; With its extension the fence is an instruction, and its neighbours keep their flags.
; UNREAD: llvm-spirv 19 knows the extension only as SPV_INTEL_arithmetic_fence
; FLAGS: --spirv-ext=+SPV_EXT_arithmetic_fence
; HAS: OpArithmeticFenceEXT
; COUNT: 2 FPFastMathMode .*Fast
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, float %a, float %b) {
  %inner = fadd fast float %a, %b
  %kept = call float @llvm.arithmetic.fence.f32(float %inner)
  %sum = fsub fast float %kept, %b
  store float %sum, ptr addrspace(1) %out
  ret void
}
