// Neighbouring guards on one condition become one, unless what stands between them cannot make way.
// RUN: %opencl -O0 -Xclang -disable-O0-optnone %s -o %t.ll && %same-as-llc %t.ll
// RUN: %same-as-llc %t.ll --burin-flags=--max-vgprs=16
// RUN: burin -mcpu=gfx1100 %t.ll -o - | FileCheck %s

// CHECK-LABEL: loads:
// CHECK: global_load_b96
KERNEL loads(global uint* out, global const uint* in) {
  global const uint* p = in + LANE * 4;
  const bool inside = LANE % 3 != 0;
  uint x = 1, y = 2, z = 3;
  if (inside) x = p[0];
  const uint scaled = x * 7;
  if (inside) y = p[1];
  const uint always = in[LANE + 300];
  if (inside) z = p[2];
  out[ID] = scaled + y * 5 + (z ^ always);
}

KERNEL chained(global uint* out, global const uint* in) {
  const bool inside = LANE % 3 != 0;
  uint x = 1, y = 2;
  if (inside) x = in[LANE];
  const uint index = x % 64;
  if (inside) y = in[index];
  if (inside) y = in[LANE + 7];
  out[ID] = x + y * 5;
}

KERNEL stores(global uint* out) {
  global uint* own = out + ID * 4;
  const bool inside = LANE % 3 != 0;
  if (inside) own[0] = 5;
  const uint seen = own[0];
  if (inside) own[0] = 6;
  own[1] = seen;
  if (inside) own[1] += 9;
  if (inside) own[2] = own[1];
  if (!inside) own[3] = 4;
}
