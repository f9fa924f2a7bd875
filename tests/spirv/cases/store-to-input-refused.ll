; Nothing may write to address space 7.
; FLAGS:
; REFUSED: a store to constant memory
target triple = "spirv64-unknown-unknown"

define spir_func void @f(ptr addrspace(7) %p, ptr addrspace(1) %from, i64 %n) {
  store i32 1, ptr addrspace(7) %p
  ret void
}
