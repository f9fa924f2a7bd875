; Copies, fills and overlapping moves, of fixed and of run-time lengths.
target triple = "spirv64-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %at = getelementptr i8, ptr addrspace(1) %in, i32 6
  %byte = load i8, ptr addrspace(1) %at
  %six = zext i8 %byte to i64
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) align 4 %out, ptr addrspace(1) align 4 %in, i64 40, i1 false)
; EXPECT: 0x02010000 0x07050403
  %up = getelementptr i8, ptr addrspace(1) %out, i32 1
  call void @llvm.memmove.p1.p1.i64(ptr addrspace(1) %up, ptr addrspace(1) %out, i64 %six, i1 false)
; EXPECT: 0x0d0c0b0a 0x0f0e0f0e
  %down = getelementptr i8, ptr addrspace(1) %out, i32 8
  %from = getelementptr i8, ptr addrspace(1) %out, i32 10
  call void @llvm.memmove.p1.p1.i64(ptr addrspace(1) %down, ptr addrspace(1) %from, i64 %six, i1 false)
; EXPECT: 0x06060606 0x17160606
  %fill = getelementptr i8, ptr addrspace(1) %out, i32 16
  call void @llvm.memset.p1.i64(ptr addrspace(1) align 4 %fill, i8 %byte, i64 %six, i1 false)
; EXPECT: 0x1b1a1918 0x1b1a1918 0x231e1d1c 0x27ffffff
  %short = getelementptr i8, ptr addrspace(1) %out, i32 24
  %over = getelementptr i8, ptr addrspace(1) %out, i32 28
  call void @llvm.memmove.p1.p1.i64(ptr addrspace(1) align 4 %over, ptr addrspace(1) align 4 %short, i64 7, i1 false)
  %tail = getelementptr i8, ptr addrspace(1) %out, i32 36
  call void @llvm.memset.p1.i64(ptr addrspace(1) align 4 %tail, i8 -1, i64 3, i1 false)
  ret void
}
