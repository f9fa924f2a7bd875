moves: group=64 groups=2 [int=-1000000..1000000] [int]
