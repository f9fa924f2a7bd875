; What follows a trap does not run, even where no `unreachable` says so. What follows a debug trap does.
; EXPECT: 1 0
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  call void @llvm.debugtrap()
  %zero = load i8, ptr addrspace(1) %in
  %bad = icmp eq i8 %zero, 0
  br i1 %bad, label %stop, label %join
stop:
  store i32 1, ptr addrspace(1) %out
  call void @llvm.trap()
  store i32 2, ptr addrspace(1) %out
  br label %join
join:
  %way = phi i32 [3, %entry], [4, %stop]
  %next = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %way, ptr addrspace(1) %next
  ret void
}
