; Intel's functions of OpenCL C, bindless images and stated accuracies are instructions, not imports.
; FLAGS: --spirv-ext=all
; HAS: OpSubgroupBlockReadINTEL %v2ushort
; HAS: OpSubgroupImageBlockReadINTEL
; HAS: OpControlBarrierArrive
; HAS: OpConvertBF16ToFINTEL
; HAS: OpConvertHandleToImageINTEL
; HAS: OpCapability DotProductInput4x8BitPacked
; HAS: FPMaxErrorDecorationINTEL 0\.5
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i64 %handle) {
  %bits = call spir_func <2 x i16> @_Z30intel_sub_group_block_read_us2PU3AS1Kt(ptr addrspace(1) %in)
  call spir_func void @_Z31intel_work_group_barrier_arrivej(i32 1)
  %floats = call spir_func <2 x float> @_Z33intel_convert_as_bfloat162_float2Dv2_t(<2 x i16> %bits)
  %sines = call <2 x float> @llvm.fpbuiltin.sin.v2f32(<2 x float> %floats) "fpbuiltin-max-error"="0.5"
  store <2 x float> %sines, ptr addrspace(1) %out
  %image = call spir_func target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) @_Z33__spirv_ConvertHandleToImageINTELm(i64 %handle)
  %word = call spir_func i32 @_Z26intel_sub_group_block_read14ocl_image2d_roDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, <2 x i32> zeroinitializer)
  %dot = call spir_func i32 @_Z20__spirv_SDotKHR_Rintiii(i32 %word, i32 %word, i32 0)
  store i32 %dot, ptr addrspace(1) %in
  ret void
}

declare spir_func <2 x i16> @_Z30intel_sub_group_block_read_us2PU3AS1Kt(ptr addrspace(1))
declare spir_func void @_Z31intel_work_group_barrier_arrivej(i32)
declare spir_func <2 x float> @_Z33intel_convert_as_bfloat162_float2Dv2_t(<2 x i16>)
declare <2 x float> @llvm.fpbuiltin.sin.v2f32(<2 x float>)
declare spir_func target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) @_Z33__spirv_ConvertHandleToImageINTELm(i64)
declare spir_func i32 @_Z26intel_sub_group_block_read14ocl_image2d_roDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), <2 x i32>)
declare spir_func i32 @_Z20__spirv_SDotKHR_Rintiii(i32, i32, i32)
