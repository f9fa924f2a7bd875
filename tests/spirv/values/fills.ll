; Two fills of one array on the stack, the second of a part that is not aligned, read with run-time indices.
target triple = "spirv64-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %array = alloca [64 x i32]
  call void @llvm.memset.p0.i64(ptr align 4 %array, i8 0, i64 256, i1 false)
  %part = getelementptr i8, ptr %array, i64 5
  call void @llvm.memset.p0.i64(ptr align 1 %part, i8 171, i64 130, i1 false)
  %at.one = getelementptr i8, ptr addrspace(1) %in, i64 1
  %one = load i8, ptr addrspace(1) %at.one
  %at.first = getelementptr i32, ptr %array, i8 %one
  %first = load i32, ptr %at.first
; EXPECT: 0xababab00
  store i32 %first, ptr addrspace(1) %out
  %at.last = getelementptr [33 x i32], ptr %array, i8 %one
  %last = load i32, ptr %at.last
; EXPECT: 0x00ababab
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %last, ptr addrspace(1) %out.1
  ret void
}
