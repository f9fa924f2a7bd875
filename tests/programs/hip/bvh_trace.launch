# Three balls in a tree of five nodes, near enough to reflect each other. A node is a centre, a radius, two children
# and a material.
render: group=64 groups=2
  [float=0    float=0    float=5 float=9        int=1  int=2  int=0
   float=0    float=0    float=5 float=4        int=3  int=4  int=0
   float=0    float=1.8  float=5 float=0.9..1   int=-1 int=-1 int=0
   float=-1.1 float=0    float=5 float=0.9..1   int=-1 int=-1 int=1
   float=1.1  float=0    float=5 float=0.9..1   int=-1 int=-1 int=0..1]
  [float=-0.3..0.3 float=-0.1..0.3 float=0.96..1] [float] int=100..127 int=2..4
