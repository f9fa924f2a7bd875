; Sums that a float rounds to a tie between two bfloats, from either side; then sums that need no care.
target triple = "spirv64-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %known = load <4 x i16>, ptr addrspace(1) %in
  %zeros = lshr <4 x i16> %known, splat (i16 15)
  %bits = or <4 x i16> %zeros, <i16 u0xbfe8, i16 u0xbfb2, i16 u0x3fc0, i16 u0x7f80>
  %a = bitcast <4 x i16> %bits to <4 x bfloat>
  %b = bitcast <4 x i16> <i16 u0x3fb0, i16 u0x3fa0, i16 u0x4000, i16 u0x3f80> to <4 x bfloat>
  %c = bitcast <4 x i16> <i16 u0x258d, i16 u0xa5a0, i16 u0x3f80, i16 u0x3f80> to <4 x bfloat>
  %sums = call <4 x bfloat> @llvm.fma(<4 x bfloat> %a, <4 x bfloat> %b, <4 x bfloat> %c)
; EXPECT: 0xbfdfc01f 0x7f804080
  store <4 x bfloat> %sums, ptr addrspace(1) %out
  ret void
}
