; `__spirv_` calls with truths, pointers and bfloats. `in` holds 0x03020100, 0x07060504 and so on.
target triple = "spirv64-unknown-unknown"

define internal spir_func void @put(ptr addrspace(1) %out, i32 %place, i32 %word) {
  %at = call spir_func ptr addrspace(1) @_Z22__spirv_PtrAccessChainPU3AS1ii(ptr addrspace(1) %out, i32 %place)
  call spir_func void @_Z13__spirv_StorePU3AS1iiii(ptr addrspace(1) %at, i32 %word, i32 3, i32 4)
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  ; EXPECT: 0x03020100
  %first = call spir_func i32 @_Z12__spirv_LoadPU3AS1i(ptr addrspace(1) %in)
  call spir_func void @put(ptr addrspace(1) %out, i32 0, i32 %first)

  ; A vector's truth is all ones, and a scalar's is 1.
  ; EXPECT: 0x0000ffff 0xffff0000 1
  %bytes = bitcast i32 %first to <4 x i8>
  %floats = uitofp <4 x i8> %bytes to <4 x float>
  %less = call spir_func <4 x i8> @_Z20__spirv_FOrdLessThanDv4_fS_(<4 x float> %floats, <4 x float> splat (float 2.0))
  %less.word = bitcast <4 x i8> %less to i32
  call spir_func void @put(ptr addrspace(1) %out, i32 1, i32 %less.word)
  %not = call spir_func <4 x i8> @_Z18__spirv_LogicalNotDv4_a(<4 x i8> %less)
  %not.word = bitcast <4 x i8> %not to i32
  call spir_func void @put(ptr addrspace(1) %out, i32 2, i32 %not.word)
  %any = call spir_func i32 @_Z11__spirv_AnyDv4_a(<4 x i8> %less)
  call spir_func void @put(ptr addrspace(1) %out, i32 3, i32 %any)

  ; 3 * 3 is 9 in the high half of a word, to which 3 is added atomically; the low half stays.
  ; EXPECT: 0x41400007 0x4110
  %three.float = extractelement <4 x float> %floats, i32 3
  %three = call spir_func bfloat @_Z16__spirv_FConvertf(float %three.float)
  %nine = call spir_func bfloat @_Z12__spirv_FMulDF16bDF16b(bfloat %three, bfloat %three)
  call spir_func void @put(ptr addrspace(1) %out, i32 4, i32 7)
  %half = getelementptr i8, ptr addrspace(1) %out, i32 18
  store bfloat %nine, ptr addrspace(1) %half
  %old = call spir_func bfloat @_Z21__spirv_AtomicFAddEXTPU3AS1DF16biiDF16b(ptr addrspace(1) %half, i32 1, i32 0, bfloat %three)
  %old.bits = bitcast bfloat %old to i16
  %old.word = zext i16 %old.bits to i32
  call spir_func void @put(ptr addrspace(1) %out, i32 5, i32 %old.word)

  ; The root of 9; then a float is exchanged where it is the one expected.
  ; EXPECT: 0x4040 0x40400000
  %root = call spir_func bfloat @_Z16__spirv_ocl_sqrtDF16b(bfloat %nine)
  %root.bits = bitcast bfloat %root to i16
  %root.word = zext i16 %root.bits to i32
  call spir_func void @put(ptr addrspace(1) %out, i32 6, i32 %root.word)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 7
  %found = call spir_func float @_Z29__spirv_AtomicCompareExchangePU3AS1fiiiff(ptr addrspace(1) %slot, i32 1, i32 0, i32 0, float %three.float, float 0.0)

  ; A copy takes the whole of what its name says; a difference counts in such elements.
  ; EXPECT: 0x03020100 0x07060504 -8
  %pair = getelementptr i32, ptr addrspace(1) %out, i32 8
  call spir_func void @_Z18__spirv_CopyMemoryPU3AS1lS0_(ptr addrspace(1) %pair, ptr addrspace(1) %in)
  %apart = call spir_func i32 @_Z15__spirv_PtrDiffPU3AS1iS0_(ptr addrspace(1) %out, ptr addrspace(1) %pair)
  call spir_func void @put(ptr addrspace(1) %out, i32 10, i32 %apart)
  ret void
}

declare spir_func ptr addrspace(1) @_Z22__spirv_PtrAccessChainPU3AS1ii(ptr addrspace(1), i32)
declare spir_func void @_Z13__spirv_StorePU3AS1iiii(ptr addrspace(1), i32, i32, i32)
declare spir_func i32 @_Z12__spirv_LoadPU3AS1i(ptr addrspace(1))
declare spir_func <4 x i8> @_Z20__spirv_FOrdLessThanDv4_fS_(<4 x float>, <4 x float>)
declare spir_func <4 x i8> @_Z18__spirv_LogicalNotDv4_a(<4 x i8>)
declare spir_func i32 @_Z11__spirv_AnyDv4_a(<4 x i8>)
declare spir_func bfloat @_Z16__spirv_FConvertf(float)
declare spir_func bfloat @_Z12__spirv_FMulDF16bDF16b(bfloat, bfloat)
declare spir_func bfloat @_Z21__spirv_AtomicFAddEXTPU3AS1DF16biiDF16b(ptr addrspace(1), i32, i32, bfloat)
declare spir_func bfloat @_Z16__spirv_ocl_sqrtDF16b(bfloat)
declare spir_func float @_Z29__spirv_AtomicCompareExchangePU3AS1fiiiff(ptr addrspace(1), i32, i32, i32, float, float)
declare spir_func void @_Z18__spirv_CopyMemoryPU3AS1lS0_(ptr addrspace(1), ptr addrspace(1))
declare spir_func i32 @_Z15__spirv_PtrDiffPU3AS1iS0_(ptr addrspace(1), ptr addrspace(1))
