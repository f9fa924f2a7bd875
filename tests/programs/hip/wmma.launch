halves: group=64 groups=1 [half] [float] [half]
bfloats: group=64 groups=1 [bfloat] [float] [bfloat]
integers: group=64 groups=1 [int=-2147483648..2147483647] [int=2147300000..2147483647]
