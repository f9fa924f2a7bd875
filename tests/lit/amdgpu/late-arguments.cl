// Of many arguments, those that are needed only after a loop are loaded there.
// RUN: %opencl -O0 -Xclang -disable-O0-optnone %s -o %t.ll && %same-as-llc %t.ll
// RUN: burin -mcpu=gfx1100 %t.ll -o - | FileCheck %s
typedef uint uint16 __attribute__((ext_vector_type(16)));

// CHECK-NOT: s_load_b{{256|512}}
// CHECK: s_cbranch
// CHECK: s_load_b{{256|512}}
KERNEL many(global uint* out, uint rounds, uint step, uint16 late, uint chosen, uint guarded) {
  uint x = ID;
  out[ID] = 0;
  for (uint i = 0; i < rounds % 8 + LANE % 3; ++i) x = x * 3 + step;
  for (int i = 0; i < 16; ++i) x = x * 5 + late[i];
  if (x % 2) out[ID] = guarded, x = chosen;
  out[ID] += x;
}
