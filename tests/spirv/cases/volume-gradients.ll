; OpenCL C gives the gradients of an image3d_t four lanes, and SPIR-V takes three.
; FLAGS:
; HAS: OpImageSampleExplicitLod .* Grad
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, ptr addrspace(1) %out, <4 x float> %at, <4 x float> %slope) {
  %texel = call spir_func <4 x float> @_Z11read_imagef14ocl_image3d_ro11ocl_samplerDv4_fS1_S1_(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, <4 x float> %at, <4 x float> %slope, <4 x float> %slope)
  store <4 x float> %texel, ptr addrspace(1) %out
  ret void
}

declare spir_func <4 x float> @_Z11read_imagef14ocl_image3d_ro11ocl_samplerDv4_fS1_S1_(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <4 x float>, <4 x float>, <4 x float>)
