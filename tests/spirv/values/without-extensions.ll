; Intel's predicated accesses, sigmoid and bfloat16 conversion, and a saturated NaN, all in core SPIR-V.
; FLAGS:
; EXPECT: 0x03020100 5 0 0x3f000000 0x3f82 0
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %zero.byte = load i8, ptr addrspace(1) %in
  %yes = icmp eq i8 %zero.byte, 0
  %no = xor i1 %yes, true
  %loaded = call i32 @_Z27__spirv_PredicatedLoadINTELPU3AS1Kibi(ptr addrspace(1) %in, i1 %yes, i32 5)
  %kept = call i32 @_Z27__spirv_PredicatedLoadINTELPU3AS1Kibi(ptr addrspace(1) null, i1 %no, i32 5)
  call void @_Z28__spirv_PredicatedStoreINTELPU3AS1iib(ptr addrspace(1) %out, i32 %loaded, i1 %yes)
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %kept, ptr addrspace(1) %second
  %third = getelementptr i32, ptr addrspace(1) %out, i32 2
  call void @_Z28__spirv_PredicatedStoreINTELPU3AS1iib(ptr addrspace(1) %third, i32 9, i1 %no)
  %zero = uitofp i8 %zero.byte to float
  %half = call float @_Z21__spirv_FSigmoidINTELf(float %zero)
  %fourth = getelementptr i32, ptr addrspace(1) %out, i32 3
  store float %half, ptr addrspace(1) %fourth
  %tie = fadd float %zero, 1.01171875
  %even = call i16 @_Z32intel_convert_bfloat16_as_ushortf(float %tie)
  %fifth = getelementptr i32, ptr addrspace(1) %out, i32 4
  store i16 %even, ptr addrspace(1) %fifth
  %nan = fdiv float %zero, %zero
  %saturated = call i32 @llvm.fptoui.sat.i32.f32(float %nan)
  %sixth = getelementptr i32, ptr addrspace(1) %out, i32 5
  store i32 %saturated, ptr addrspace(1) %sixth
  ret void
}

declare i32 @_Z27__spirv_PredicatedLoadINTELPU3AS1Kibi(ptr addrspace(1), i1, i32)
declare void @_Z28__spirv_PredicatedStoreINTELPU3AS1iib(ptr addrspace(1), i32, i1)
declare float @_Z21__spirv_FSigmoidINTELf(float)
declare i16 @_Z32intel_convert_bfloat16_as_ushortf(float)
