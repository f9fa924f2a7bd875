; A parameter of an odd width travels widened, and assembly cannot be given it as it was.
; FLAGS: --spirv-ext=+SPV_INTEL_inline_assembly --verify-each
; REFUSED: a value whose type SPIR-V lacks
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i34 %x) {
  %r = call i32 asm sideeffect "twiddle $0, $1", "=r,r"(i34 %x)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
