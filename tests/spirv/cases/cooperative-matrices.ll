; A product of matrices as SYCL writes it. Each pointer points to what its stride counts.
; FLAGS: --spirv-ext=+SPV_KHR_cooperative_matrix
; COUNT: 3 OpTypeCooperativeMatrixKHR
; HAS: OpCooperativeMatrixLoadKHR %\d+ %in
; HAS: %in = OpFunctionParameter %_ptr_CrossWorkgroup_half
; HAS: OpAccessChain %_ptr_Generic_float
; READ: __spirv_CooperativeMatrixMulAddKHR
target triple = "spir64-unknown-unknown"

%accumulator = type { target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) }

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i64 %stride) {
  %held = alloca %accumulator
  %a = call target("spirv.CooperativeMatrixKHR", half, 3, 8, 16, 0) @_Z32__spirv_CooperativeMatrixLoadKHRIU3AS1N4sycl4halfEEa(ptr addrspace(1) %in, i32 0, i64 %stride, i32 0)
  %b = call target("spirv.CooperativeMatrixKHR", half, 3, 16, 16, 1) @_Z32__spirv_CooperativeMatrixLoadKHRIU3AS1DhEb(ptr addrspace(1) %in, i32 1, i64 %stride)
  %zero = call target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) @_Z26__spirv_CompositeConstructf(float 0.0)
  %c = call target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) @_Z34__spirv_CooperativeMatrixMulAddKHR(target("spirv.CooperativeMatrixKHR", half, 3, 8, 16, 0) %a, target("spirv.CooperativeMatrixKHR", half, 3, 16, 16, 1) %b, target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) %zero)
  store target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) %c, ptr %held
  %length = call i32 @_Z34__spirv_CooperativeMatrixLengthKHR(target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) %c)
  %last = sub i32 %length, 1
  %generic = addrspacecast ptr %held to ptr addrspace(4)
  %component = call ptr addrspace(4) @_Z19__spirv_AccessChainIffEv(ptr addrspace(4) %generic, i32 %last)
  store float 1.0, ptr addrspace(4) %component
  %changed = load target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2), ptr %held
  %twice = call target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) @_Z12__spirv_FAdd(target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) %changed, target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) %changed)
  call void @_Z33__spirv_CooperativeMatrixStoreKHRPU3AS1f(ptr addrspace(1) %out, target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) %twice, i32 0, i64 %stride)
  ret void
}

declare target("spirv.CooperativeMatrixKHR", half, 3, 8, 16, 0) @_Z32__spirv_CooperativeMatrixLoadKHRIU3AS1N4sycl4halfEEa(ptr addrspace(1), i32, i64, i32)
declare target("spirv.CooperativeMatrixKHR", half, 3, 16, 16, 1) @_Z32__spirv_CooperativeMatrixLoadKHRIU3AS1DhEb(ptr addrspace(1), i32, i64)
declare target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) @_Z26__spirv_CompositeConstructf(float)
declare target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) @_Z34__spirv_CooperativeMatrixMulAddKHR(target("spirv.CooperativeMatrixKHR", half, 3, 8, 16, 0), target("spirv.CooperativeMatrixKHR", half, 3, 16, 16, 1), target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2))
declare i32 @_Z34__spirv_CooperativeMatrixLengthKHR(target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2))
declare ptr addrspace(4) @_Z19__spirv_AccessChainIffEv(ptr addrspace(4), i32)
declare target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2) @_Z12__spirv_FAdd(target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2), target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2))
declare void @_Z33__spirv_CooperativeMatrixStoreKHRPU3AS1f(ptr addrspace(1), target("spirv.CooperativeMatrixKHR", float, 3, 8, 16, 2), i32, i64)
