attention: group=128 groups=2 sample=1 lds=65536 [half=-1..1] [half=-1..1] [half] [half] int=192 [char] [char]
