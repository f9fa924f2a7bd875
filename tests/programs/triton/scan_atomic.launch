scan_atomic: group=128 groups=3 lds=1024 [float] [float] int=400 [char] [char]
