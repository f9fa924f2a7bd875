f32_16x16x32_f16: groups=1 [half] [float]
f32_32x32x16_bf16: groups=1 [bfloat] [float]
i32_16x16x64_i8: groups=1 [char=-128..127] [int]
f32_32x32x32_fp8_bf8: groups=1 [char=0..80] [float]
