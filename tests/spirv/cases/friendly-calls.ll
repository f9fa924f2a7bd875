; The calls and variables of SPIR-V friendly IR, as SYCL and Julia write them.
; FLAGS: --spirv-ext=+SPV_EXT_shader_atomic_float_add
; COUNT: 1 BuiltIn GlobalInvocationId
; HAS: BuiltIn SubgroupSize
; HAS: OpDecorate %\w+ SpecId 7
; HAS: OpSpecConstant %float 1\.5
; HAS: OpAtomicFAddEXT %float
; HAS: OpCapability Int64Atomics
; HAS: OpGroupNonUniformIAdd %uint %uint_3 InclusiveScan
; HAS: OpExtInst %v4float %\w+ vloadn %\w+ %\w+ 4
; HAS: FPRoundingMode RTZ
; HAS: OpGenericCastToPtrExplicit
; HAS: OpControlBarrier
; LACKS: LinkageAttributes "__spirv_(?!BuiltIn)
target triple = "spirv64-unknown-unknown"
@__spirv_BuiltInGlobalInvocationId = external addrspace(1) constant <3 x i64>
@__spirv_BuiltInSubgroupSize = external addrspace(1) constant i32
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(4) %any, i1 %flag) {
  %y = load i64, ptr addrspace(4) getelementptr (i8, ptr addrspace(4) addrspacecast (ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId to ptr addrspace(4)), i64 8)
  %x = call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 0)
  %size = load i32, ptr addrspace(1) @__spirv_BuiltInSubgroupSize
  %scale = call spir_func float @_Z20__spirv_SpecConstantif(i32 7, float 1.5)
  %four = call spir_func <4 x float> @_Z26__spirv_ocl_vloadn_Rfloat4mPU3AS1Kfi(i64 %y, ptr addrspace(1) %out, i32 4)
  %one = extractelement <4 x float> %four, i32 1
  %most = call spir_func float @_Z16__spirv_ocl_fmaxff(float %one, float %scale)
  %old = call spir_func float @_Z21__spirv_AtomicFAddEXTPU3AS1fiif(ptr addrspace(1) %out, i32 1, i32 896, float %most)
  %narrow = call spir_func i8 @_Z34__spirv_ConvertFToU_Ruchar_sat_rtzf(float %old)
  %scan = call spir_func i32 @_Z27__spirv_GroupNonUniformIAddiij(i32 3, i32 1, i32 %size)
  %global = call spir_func ptr addrspace(1) @_Z41__spirv_GenericCastToPtrExplicit_ToGlobalPU3AS4vi(ptr addrspace(4) %any, i32 5)
  %before = call spir_func i64 @_Z18__spirv_AtomicIAddPU3AS1liil(ptr addrspace(1) %global, i32 1, i32 0, i64 %x)
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 272)
  %nan = call spir_func i1 @_Z13__spirv_IsNanf(float %old)
  %both = and i1 %nan, %flag
  %wide = zext i8 %narrow to i32
  %result = select i1 %both, i32 %scan, i32 %wide
  store i32 %result, ptr addrspace(1) %out
  ret void
}
declare spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32)
declare spir_func float @_Z20__spirv_SpecConstantif(i32, float)
declare spir_func <4 x float> @_Z26__spirv_ocl_vloadn_Rfloat4mPU3AS1Kfi(i64, ptr addrspace(1), i32)
declare spir_func float @_Z16__spirv_ocl_fmaxff(float, float)
declare spir_func float @_Z21__spirv_AtomicFAddEXTPU3AS1fiif(ptr addrspace(1), i32, i32, float)
declare spir_func i8 @_Z34__spirv_ConvertFToU_Ruchar_sat_rtzf(float)
declare spir_func i32 @_Z27__spirv_GroupNonUniformIAddiij(i32, i32, i32)
declare spir_func ptr addrspace(1) @_Z41__spirv_GenericCastToPtrExplicit_ToGlobalPU3AS4vi(ptr addrspace(4), i32)
declare spir_func i64 @_Z18__spirv_AtomicIAddPU3AS1liil(ptr addrspace(1), i32, i32, i64)
declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32)
declare spir_func i1 @_Z13__spirv_IsNanf(float)
