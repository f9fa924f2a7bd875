_Z4gemmILi2EEv4Gemm: group=16,16 groups=2,2 sample=2 [half] [half] [half] int=40..64 int=40..64 int=17..48 float
_Z4gemmILi4EEv4Gemm: group=16,16 groups=2,2 sample=2 [half] [half] [half] int=70..128 int=70..128 int=17..48 float
