mixed: group=64 groups=2 [uint=0..4294967295] [uint] uint=1..1000
