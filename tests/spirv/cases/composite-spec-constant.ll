; A struct of specialisation constants is itself one, and SYCL's half passes as the number in it.
; FLAGS:
; COUNT: 2 OpSpecConstantComposite
; HAS: OpGroupNonUniformShuffle %half
; HAS: OpSource OpenCL_CPP 100000
target triple = "spir64_gen-unknown-unknown"

%pair = type { i32, <2 x float> }
%class.half = type { half }

define spir_kernel void @k(ptr addrspace(1) %out, ptr byval(%class.half) %x) {
  %a = call i32 @_Z20__spirv_SpecConstantii(i32 0, i32 7)
  %b = call float @_Z20__spirv_SpecConstantif(i32 1, float 1.5)
  %both = call <2 x float> @_Z29__spirv_SpecConstantCompositeff(float %b, float 2.0)
  %pair = call %pair @_Z29__spirv_SpecConstantCompositeiDv2_f(i32 %a, <2 x float> %both)
  store %pair %pair, ptr addrspace(1) %out
  call spir_func void @_Z30__spirv_GroupNonUniformShuffleI4halfET_iS1_j(ptr addrspace(1) sret(%class.half) %out, i32 3, ptr byval(%class.half) %x, i32 %a)
  ret void
}

declare i32 @_Z20__spirv_SpecConstantii(i32, i32)
declare float @_Z20__spirv_SpecConstantif(i32, float)
declare <2 x float> @_Z29__spirv_SpecConstantCompositeff(float, float)
declare %pair @_Z29__spirv_SpecConstantCompositeiDv2_f(i32, <2 x float>)
declare spir_func void @_Z30__spirv_GroupNonUniformShuffleI4halfET_iS1_j(ptr addrspace(1) sret(%class.half), i32, ptr byval(%class.half), i32)

!spirv.Source = !{!0}
!0 = !{i32 4, i32 100000}
