gemm: group=128 groups=2,2 sample=2 lds=65536 [half] [half] [half] int=160 [char] [char]
