fp8: group=64 groups=2 [float=-8..8] [int] [float]
sums: group=128 groups=2 [float] [float] [double]
pairs: group=64 groups=2 [float] [float] float float
