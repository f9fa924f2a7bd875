rowsoftmax: group=128 groups=3 lds=1024 [float=-8..8] [float] int=1808 [char] [char]
