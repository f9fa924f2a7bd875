; IR from an older LLVM: typed pointers, which also stand for images, samplers and events, under the spir64 triple.
; FLAGS: --spirv-max-version=1.1 --spirv-ext=-all,+SPV_INTEL_token_type
; HAS: Version: 1\.0
; COUNT: 3 OpTypeImage
; HAS: OpImageSampleExplicitLod
; HAS: OpGroupWaitEvents
; LACKS: OpExtension
target triple = "spir64-unknown-unknown"
%ro = type opaque
%wo = type opaque
%sampler = type opaque
%event = type opaque
define internal spir_func <4 x float> @fetch(%ro addrspace(1)* %image, <2 x i32> %at) noinline {
  %held = alloca %ro addrspace(1)*
  store volatile %ro addrspace(1)* %image, %ro addrspace(1)** %held
  %again = load volatile %ro addrspace(1)*, %ro addrspace(1)** %held
  %sampler = call spir_func %sampler addrspace(2)* @__translate_sampler_initializer(i32 18)
  %texel = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(%ro addrspace(1)* %again, %sampler addrspace(2)* %sampler, <2 x i32> %at)
  ret <4 x float> %texel
}
define spir_kernel void @k(%ro addrspace(1)* %in, %wo addrspace(1)* %out, %ro addrspace(1)* %unused, <2 x i32> %at, float addrspace(3)* %tile, float addrspace(1)* %data) !kernel_arg_base_type !0 !kernel_arg_access_qual !1 {
  %texel = call spir_func <4 x float> @fetch(%ro addrspace(1)* %in, <2 x i32> %at)
  call spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(%wo addrspace(1)* %out, <2 x i32> %at, <4 x float> %texel)
  %list = alloca %event*
  %copied = call spir_func %event* @_Z21async_work_group_copyPU3AS3fPU3AS1Kfm9ocl_event(float addrspace(3)* %tile, float addrspace(1)* %data, i64 4, %event* null)
  store %event* %copied, %event** %list
  %generic = addrspacecast %event** %list to %event* addrspace(4)*
  call spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32 1, %event* addrspace(4)* %generic)
  ret void
}
declare spir_func %sampler addrspace(2)* @__translate_sampler_initializer(i32)
declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(%ro addrspace(1)*, %sampler addrspace(2)*, <2 x i32>)
declare spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(%wo addrspace(1)*, <2 x i32>, <4 x float>)
declare spir_func %event* @_Z21async_work_group_copyPU3AS3fPU3AS1Kfm9ocl_event(float addrspace(3)*, float addrspace(1)*, i64, %event*)
declare spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32, %event* addrspace(4)*)
!0 = !{!"image2d_t", !"image2d_t", !"image3d_t", !"int2", !"float*", !"float*"}
!1 = !{!"read_only", !"write_only", !"read_only", !"none", !"none", !"none"}
