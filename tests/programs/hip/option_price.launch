price: group=64 groups=2 [double] double=90..110 double=80..100 double=-0.01..0.01 double=0.05..0.2 int=3..9
