; A kernel's i1 argument is a byte for the functions that call it too.
; COUNT: 1 OpSelect %uchar
target triple = "spirv64-unknown-unknown"

define spir_kernel void @inner(ptr addrspace(1) %out, i1 %flag) {
  %value = select i1 %flag, i32 3, i32 4
  store i32 %value, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @outer(ptr addrspace(1) %out, i32 %n) {
  %flag = icmp eq i32 %n, 0
  call spir_func void @inner(ptr addrspace(1) %out, i1 %flag)
  ret void
}
