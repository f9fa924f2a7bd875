; A pointer that is loaded through itself gets a finite type, and a kernel that is also called gets a wrapper.
; COUNT: 2 OpEntryPoint
; COUNT: 2 OpFunctionCall
target triple = "spirv64-unknown-unknown"
define spir_kernel void @last(ptr addrspace(1) %head) {
entry:
  br label %walk
walk:
  %node = phi ptr addrspace(1) [ %head, %entry ], [ %next, %walk ]
  %next = load atomic ptr addrspace(1), ptr addrspace(1) %node acquire, align 8
  %plain = load ptr addrspace(1), ptr addrspace(1) %node
  %end = icmp eq ptr addrspace(1) %plain, null
  br i1 %end, label %done, label %walk
done:
  store ptr addrspace(1) %node, ptr addrspace(1) %head
  ret void
}
define spir_kernel void @k(ptr addrspace(1) %head) {
  call spir_func void @last(ptr addrspace(1) %head)
  ret void
}
