define spir_kernel void @k(ptr addrspace(1) %p) {
  %wide = load volatile fp128, ptr addrspace(1) %p
  ret void
}
