; Atomics that are narrower than a word, or that have no opcode, change their own bytes alone.
target triple = "spirv64-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) align 4 %out, ptr addrspace(1) align 4 %in, i64 16, i1 false)
; EXPECT: 0x55000100 0xbeef0504 0xf7f7ffff 0 0x3fc00000 2 0x0706 5
  %third = getelementptr i8, ptr addrspace(1) %out, i32 2
  %old = atomicrmw add ptr addrspace(1) %third, i8 254 monotonic
  %fourth = getelementptr i8, ptr addrspace(1) %out, i32 3
  store atomic i8 85, ptr addrspace(1) %fourth release, align 1
  %half = getelementptr i8, ptr addrspace(1) %out, i32 6
  %missed = cmpxchg ptr addrspace(1) %half, i16 1, i16 2 monotonic monotonic
  %seen = extractvalue { i16, i1 } %missed, 0
  %hit = cmpxchg ptr addrspace(1) %half, i16 %seen, i16 48879 seq_cst seq_cst
  %word = getelementptr i32, ptr addrspace(1) %out, i32 2
  %a = atomicrmw nand ptr addrspace(1) %word, i32 134742016 acq_rel
  %counter = getelementptr i32, ptr addrspace(1) %out, i32 3
  %b = atomicrmw uinc_wrap ptr addrspace(1) %counter, i32 9 monotonic
  %real = getelementptr i32, ptr addrspace(1) %out, i32 4
  %c = atomicrmw fadd ptr addrspace(1) %real, float 1.5 monotonic
  %out.5 = getelementptr i32, ptr addrspace(1) %out, i32 5
  store i8 %old, ptr addrspace(1) %out.5, align 4
  %out.6 = getelementptr i32, ptr addrspace(1) %out, i32 6
  store i16 %seen, ptr addrspace(1) %out.6, align 4
  %sixth = getelementptr i8, ptr addrspace(1) %out, i32 5
  %read = load atomic i8, ptr addrspace(1) %sixth acquire, align 1
  %out.7 = getelementptr i32, ptr addrspace(1) %out, i32 7
  store i8 %read, ptr addrspace(1) %out.7, align 4
  ret void
}
