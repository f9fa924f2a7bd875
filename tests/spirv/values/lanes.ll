; The intrinsics that rearrange lanes, a directed truncation, and a chain of insertions into a split vector.
target triple = "spirv64-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %bytes = load <4 x i8>, ptr addrspace(1) %in
  %turned = call <4 x i8> @llvm.vector.reverse(<4 x i8> %bytes)
  %woven = call <8 x i8> @llvm.vector.interleave2.v8i8(<4 x i8> %bytes, <4 x i8> %turned)
  %pair = call <2 x i8> @llvm.vector.extract.v2i8.v8i8(<8 x i8> %woven, i64 2)
  %mixed = call <8 x i8> @llvm.vector.insert.v8i8.v2i8(<8 x i8> %woven, <2 x i8> %pair, i64 6)
; EXPECT: 0x02010300 0x02010102
  store <8 x i8> %mixed, ptr addrspace(1) %out
  %three = extractelement <4 x i8> %bytes, i32 3
  %base = sub i8 0, %three
  %active = call <8 x i1> @llvm.get.active.lane.mask.v8i1.i8(i8 %base, i8 255)
; EXPECT: 3
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i32 2
  store <8 x i1> %active, ptr addrspace(1) %out.2, align 4
  %real = uitofp i8 %three to double
  %third = fdiv double 1.0, %real
  %low = call float @llvm.fptrunc.round.f32.f64(double %third, metadata !"round.downward")
; EXPECT: 0x3eaaaaaa
  %out.3 = getelementptr i32, ptr addrspace(1) %out, i32 3
  store float %low, ptr addrspace(1) %out.3
  %a = insertelement <6 x i8> splat (i8 9), i8 %base, i32 4
  %b = insertelement <6 x i8> %a, i8 %base, i32 1
  %c = insertelement <6 x i8> %b, i8 %three, i32 4
; EXPECT: 0x0909fd09 0x0903
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i32 4
  store <6 x i8> %c, ptr addrspace(1) %out.4, align 4
  ret void
}
