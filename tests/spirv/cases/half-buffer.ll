; Halves that only lie in memory need Float16Buffer, and nothing else is declared.
; HAS: OpCapability Float16Buffer
; COUNT: 3 OpCapability
target triple = "spirv32v1.0-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %halves, float %x) {
  call spir_func void @_Z11vstore_halffjPU3AS1Dh(float %x, i32 1, ptr addrspace(1) %halves)
  ret void
}
declare spir_func void @_Z11vstore_halffjPU3AS1Dh(float, i32, ptr addrspace(1))
