; The oldest IR has integers for samplers: constants, and parameters of kernels and of other functions.
; FLAGS:
; COUNT: 2 OpConstantSampler
; COUNT: 2 OpImageSampleExplicitLod
; READ: @k\(.*spirv.Sampler|@k\(.*addrspace\(2\)
target triple = "spir64-unknown-unknown"

define internal spir_func <4 x float> @sample(ptr addrspace(1) %image, i32 %sampler) {
  %texel = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(ptr addrspace(1) %image, i32 %sampler, <2 x i32> zeroinitializer)
  ret <4 x float> %texel
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %image, i32 %sampler) {
  %a = call spir_func <4 x float> @sample(ptr addrspace(1) %image, i32 %sampler)
  %b = call spir_func <4 x float> @sample(ptr addrspace(1) %image, i32 20)
  %c = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(ptr addrspace(1) %image, i32 18, <2 x i32> zeroinitializer)
  %ab = fadd <4 x float> %a, %b
  %all = fadd <4 x float> %ab, %c
  store <4 x float> %all, ptr addrspace(1) %out
  ret void
}

declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(ptr addrspace(1), i32, <2 x i32>)
