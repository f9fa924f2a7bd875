; Unsigned texels need 1.4, whose entry points list all variables.
; FLAGS:
; HAS: Version: 1\.4
; HAS: OpEntryPoint Kernel %k "k" %count
; COUNT: 2 ZeroExtend
; READ: write_imageui
target triple = "spir64-unknown-unknown"

@count = addrspace(1) global i32 0

define spir_kernel void @k(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2) %image, <2 x i32> %at) !intel_reqd_sub_group_size !0 {
  %signed = call spir_func <4 x i32> @_Z23__spirv_ImageRead_Rint414ocl_image2d_rwDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2) %image, <2 x i32> %at)
  %unsigned = call spir_func <4 x i32> @_Z12read_imageui14ocl_image2d_rwDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2) %image, <2 x i32> %at)
  %sum = add <4 x i32> %signed, %unsigned
  call spir_func void @_Z18__spirv_ImageWriteI14ocl_image2d_rwDv2_iDv4_jEvT_T0_T1_(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2) %image, <2 x i32> %at, <4 x i32> %sum)
  store i32 1, ptr addrspace(1) @count
  ret void
}

declare spir_func <4 x i32> @_Z23__spirv_ImageRead_Rint414ocl_image2d_rwDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2), <2 x i32>)
declare spir_func <4 x i32> @_Z12read_imageui14ocl_image2d_rwDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2), <2 x i32>)
declare spir_func void @_Z18__spirv_ImageWriteI14ocl_image2d_rwDv2_iDv4_jEvT_T0_T1_(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2), <2 x i32>, <4 x i32>)

!0 = !{i32 16}
