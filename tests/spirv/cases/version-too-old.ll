; An instruction that the version lacks is refused, with the version that has it.
; FLAGS: --spirv-max-version=1.2
; REFUSED: needs SPIR-V 1\.3
target triple = "spirv64-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %y = call spir_func i32 @_Z17sub_group_shuffleij(i32 %x, i32 1)
  store i32 %y, ptr addrspace(1) %out
  ret void
}
declare spir_func i32 @_Z17sub_group_shuffleij(i32, i32)
