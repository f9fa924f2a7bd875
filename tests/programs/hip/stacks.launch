nested: group=64 groups=2 [int=-99..99] [int] int=2..5
mutual: group=64 groups=2 [long=0..1e15] [long]
reverse: group=128 groups=2 lds=512 [float] [float]
