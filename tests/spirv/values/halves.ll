; Half arithmetic, which PoCL lacks. `in` starts with the bytes 0, 1, 2 and 3.
; NEEDS: cl_khr_fp16
; FLAGS:
; EXPECT: 0x42004000 0x40003e00 0x44003c00 0x7c00 2049 0x3800
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %at = getelementptr i8, ptr addrspace(1) %in, i32 2
  %bytes = load <2 x i8>, ptr addrspace(1) %at
  %pair = uitofp <2 x i8> %bytes to <2 x half>
  store <2 x half> %pair, ptr addrspace(1) %out
  %two = extractelement <2 x half> %pair, i32 0
  %three = extractelement <2 x half> %pair, i32 1

  %scaled = fmul <2 x half> %pair, splat (half 0.5)
  %larger = call <2 x half> @llvm.maximum.v2f16(<2 x half> %scaled, <2 x half> <half 1.5, half 2.0>)
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store <2 x half> %larger, ptr addrspace(1) %second

  %fused = call <2 x half> @llvm.fma.v2f16(<2 x half> %pair, <2 x half> %pair, <2 x half> <half -3.0, half -5.0>)
  %third = getelementptr i32, ptr addrspace(1) %out, i32 2
  store <2 x half> %fused, ptr addrspace(1) %third

  %past = fmul half %three, 32768.0
  %fourth = getelementptr i32, ptr addrspace(1) %out, i32 3
  store half %past, ptr addrspace(1) %fourth

  ; 2051 is a tie, and goes to 2052.
  %sum = fadd half %three, 2048.0
  %whole = call i32 @llvm.fptosi.sat.i32.f16(half %sum)
  %less = sub i32 %whole, 3
  %fifth = getelementptr i32, ptr addrspace(1) %out, i32 4
  store i32 %less, ptr addrspace(1) %fifth

  %code = call i8 @__builtin_spirv_ConvertFP16ToE4M3EXT(half %two)
  %quarter = sub i8 %code, 16
  %back = call half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8 %quarter)
  %sixth = getelementptr i32, ptr addrspace(1) %out, i32 5
  store half %back, ptr addrspace(1) %sixth
  ret void
}

declare i8 @__builtin_spirv_ConvertFP16ToE4M3EXT(half)
declare half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8)
