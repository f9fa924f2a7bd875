moves: group=128 groups=2 [int] [int]
dots: group=64 groups=2 [int=-2147483648..2147483647] [half] [int] [float]
