_Z5totalIiEvPKT_PS0_j: group=256 groups=3 [int=-1000..1000] [int] int=1000..3000
_Z5totalIfEvPKT_PS0_j: group=256 groups=3 [float] [float] int=1000..3000
_Z5totalIdEvPKT_PS0_j: group=256 groups=3 [double] [double] int=1000..3000
