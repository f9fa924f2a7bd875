; Vectors of odd lengths, of booleans, of odd integers and of pointers, in phis, memory, bitcasts and masked accesses.
target triple = "spirv64-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %dense = alloca [3 x i32]
  %five = load <5 x i8>, ptr addrspace(1) %in, align 1
  %wide = zext <5 x i8> %five to <5 x i32>
  br label %loop
loop:
  %sum = phi <5 x i32> [ zeroinitializer, %entry ], [ %next, %loop ]
  %next = add <5 x i32> %sum, %wide
  %total = call i32 @llvm.vector.reduce.add.v5i32(<5 x i32> %next)
  %more = icmp ult i32 %total, 30
  br i1 %more, label %loop, label %done
done:
; EXPECT: 0 3 6 9 12
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i32 0
  store <5 x i32> %next, ptr addrspace(1) %out.0, align 4
  %bytes = load <8 x i8>, ptr addrspace(1) %in
  %odd = trunc <8 x i8> %bytes to <8 x i1>
  %mask = bitcast <8 x i1> %odd to i8
; EXPECT: 0xaa 0xaa
  %out.5 = getelementptr i32, ptr addrspace(1) %out, i32 5
  store i8 %mask, ptr addrspace(1) %out.5, align 4
  %out.6 = getelementptr i32, ptr addrspace(1) %out, i32 6
  store <8 x i1> %odd, ptr addrspace(1) %out.6, align 4
  %packed = load <4 x i12>, ptr addrspace(1) %in, align 1
  %spread = zext <4 x i12> %packed to <4 x i32>
; EXPECT: 0x100 0x20 0x403 0x50
  %out.7 = getelementptr i32, ptr addrspace(1) %out, i32 7
  store <4 x i32> %spread, ptr addrspace(1) %out.7, align 4
  %lane = urem i32 %total, 7
  %chosen = extractelement <5 x i32> %next, i32 %lane
; EXPECT: 6
  %out.11 = getelementptr i32, ptr addrspace(1) %out, i32 11
  store i32 %chosen, ptr addrspace(1) %out.11, align 4
  %active = shufflevector <8 x i1> %odd, <8 x i1> poison, <4 x i32> <i32 1, i32 0, i32 2, i32 3>
  %cells = getelementptr i32, ptr addrspace(1) %in, <4 x i32> <i32 2, i32 100000000, i32 -100000000, i32 1>
  %found = call <4 x i32> @llvm.masked.gather.v4i32.v4p1(<4 x ptr addrspace(1)> align 4 %cells, <4 x i1> %active, <4 x i32> splat (i32 7))
; EXPECT: 0x0b0a0908 7 7 0x07060504
  %out.12 = getelementptr i32, ptr addrspace(1) %out, i32 12
  store <4 x i32> %found, ptr addrspace(1) %out.12, align 4
; EXPECT: 0x100 0x50 0 0x100 0 0 0x50
  store [3 x i32] zeroinitializer, ptr %dense
  call void @llvm.masked.compressstore.v4i32(<4 x i32> %spread, ptr %dense, <4 x i1> %active)
  %out.16 = getelementptr i32, ptr addrspace(1) %out, i32 16
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %out.16, ptr %dense, i64 12, i1 false)
  %sparse = getelementptr i32, ptr addrspace(1) %out, i32 19
  call void @llvm.masked.store.v4i32.p1(<4 x i32> %spread, ptr addrspace(1) align 4 %sparse, <4 x i1> %active)
  ret void
}
