; Spaces 1 and 5 are both global memory, so this move may overlap, and cannot be a plain copy.
; FLAGS:
; LACKS: OpCopyMemory
target triple = "spirv64-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %p, i64 %n) {
  %a = getelementptr i8, ptr addrspace(1) %p, i64 1
  %d = addrspacecast ptr addrspace(1) %a to ptr addrspace(5)
  call void @llvm.memmove.p5.p1.i64(ptr addrspace(5) %d, ptr addrspace(1) %p, i64 %n, i1 false)
  ret void
}
