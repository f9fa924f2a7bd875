gelu: group=128 groups=2 [bfloat=-4..4] [bfloat] int=1600 [char] [char]
