; Floats of 8 bits, and bfloats, have their own types where an instruction must know them.
; UNREAD: llvm-spirv 19 does not know SPV_EXT_float8
; FLAGS: --spirv-ext=all
; HAS: OpTypeFloat 8 Float8E4M3EXT
; HAS: OpTypeFloat 8 Float8E5M2EXT
; HAS: OpCapability BFloat16CooperativeMatrixKHR
; HAS: OpCapability Float8CooperativeMatrixEXT
; COUNT: 3 OpFConvert
; COUNT: 1 SaturatedToLargestFloat8NormalConversionEXT
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, <4 x i8> %bytes) {
  %wide = call <4 x bfloat> @_Z36__builtin_spirv_ConvertE5M2ToBF16EXTDv4_c(<4 x i8> %bytes)
  %packed = call i32 @_Z43__builtin_spirv_ClampConvertBF16ToE4M3INTELDv4_DF16b(<4 x bfloat> %wide)
  store i32 %packed, ptr addrspace(1) %out
  %lane = extractelement <4 x bfloat> %wide, i32 0
  %filled = call target("spirv.CooperativeMatrixKHR", bfloat, 3, 8, 16, 0) @_Z26__spirv_CompositeConstructDF16b(bfloat %lane)
  %narrow = call target("spirv.CooperativeMatrixKHR", i8, 3, 8, 16, 0) @_Z36__builtin_spirv_ConvertBF16ToE4M3EXT(target("spirv.CooperativeMatrixKHR", bfloat, 3, 8, 16, 0) %filled)
  call void @_Z33__spirv_CooperativeMatrixStoreKHR(ptr addrspace(1) %out, target("spirv.CooperativeMatrixKHR", i8, 3, 8, 16, 0) %narrow, i32 0, i64 16)
  ret void
}

declare <4 x bfloat> @_Z36__builtin_spirv_ConvertE5M2ToBF16EXTDv4_c(<4 x i8>)
declare i32 @_Z43__builtin_spirv_ClampConvertBF16ToE4M3INTELDv4_DF16b(<4 x bfloat>)
declare target("spirv.CooperativeMatrixKHR", bfloat, 3, 8, 16, 0) @_Z26__spirv_CompositeConstructDF16b(bfloat)
declare target("spirv.CooperativeMatrixKHR", i8, 3, 8, 16, 0) @_Z36__builtin_spirv_ConvertBF16ToE4M3EXT(target("spirv.CooperativeMatrixKHR", bfloat, 3, 8, 16, 0))
declare void @_Z33__spirv_CooperativeMatrixStoreKHR(ptr addrspace(1), target("spirv.CooperativeMatrixKHR", i8, 3, 8, 16, 0), i32, i64)
