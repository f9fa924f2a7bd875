; Intrinsics that the driver knows are imported under their names, with their long vectors whole.
; UNREAD: llvm-spirv 19 does not know SPV_EXT_long_vector
; FLAGS: --spirv-ext=all --spirv-allow-unknown-intrinsics=llvm.other.,llvm.genx.
; HAS: LinkageAttributes "llvm.genx.GenISA.LSC2DBlockRead.v32i16" Import
; HAS: OpFunctionCall %v32ushort
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i64 %base) {
  %block = call <32 x i16> @llvm.genx.GenISA.LSC2DBlockRead.v32i16(i64 %base, i1 false)
  %part = shufflevector <32 x i16> %block, <32 x i16> poison, <2 x i32> <i32 3, i32 31>
  store <2 x i16> %part, ptr addrspace(1) %out
  ret void
}

declare <32 x i16> @llvm.genx.GenISA.LSC2DBlockRead.v32i16(i64, i1)
