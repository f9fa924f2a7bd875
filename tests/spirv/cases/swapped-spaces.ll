; A layout with its stack in address space 4 has its generic pointers in space 0.
; FLAGS: -O0
; HAS: OpVariable %_ptr_Function_uint Function
; HAS: OpPtrCastToGeneric
target datalayout = "e-i64:64-A4"
target triple = "spir64-unknown-unknown"
define spir_kernel void @k(i32 %x) {
  %slot = alloca i32, addrspace(4)
  %any = addrspacecast ptr addrspace(4) %slot to ptr
  store volatile i32 %x, ptr %any
  ret void
}
