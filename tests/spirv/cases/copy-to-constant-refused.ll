; Nothing may write to address space 2.
; FLAGS:
; REFUSED: a store to constant memory
target triple = "spirv64-unknown-unknown"

define spir_func void @f(ptr addrspace(2) %p, ptr addrspace(1) %from, i64 %n) {
  call void @llvm.memcpy(ptr addrspace(2) %p, ptr addrspace(1) %from, i64 %n, i1 false)
  ret void
}
