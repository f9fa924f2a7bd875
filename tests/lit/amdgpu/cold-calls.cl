// A large function that is cold, noreturn or noinline stays a call, and its callers' stacks have a fixed size.
// RUN: %opencl -O1 %s -o %t.ll && %same-as-llc %t.ll
// RUN: burin -mcpu=gfx1100 %t.ll -o - | FileCheck %s
// RUN: burin -mcpu=gfx1100 %t.ll --stop-after=inline | FileCheck %s --check-prefix=KEPT --implicit-check-not=@small
// CHECK-NOT: .amdhsa_uses_dynamic_stack 1
// CHECK: s_swappc_b64
// CHECK-NOT: .amdhsa_uses_dynamic_stack 1
// KEPT-DAG: define {{.*}}@large(
// KEPT-DAG: define {{.*}}@rare(
// KEPT-DAG: define {{.*}}@fail(

// So it does in raw IR, whose callees are simplified first.
// RUN: %opencl -O1 -Xclang -disable-llvm-passes %s -o %t.raw.ll && %same-as-llc %t.raw.ll
// RUN: burin -mcpu=gfx1100 %t.raw.ll --stop-after=inline | FileCheck %s --check-prefix=KEPT --implicit-check-not=@small

// It is copied as before where a call would differ: in a float mode, or in what only a kernel can do.
// RUN: %opencl -O1 %s -o %t.static.ll -DSTATIC_LDS && %same-as-llc %t.static.ll
// RUN: burin -mcpu=gfx1100 %t.static.ll -o - | not grep s_swappc_b64
// RUN: cp %t.ll %t.modes.ll && echo 'define amdgpu_kernel void @flushes() "denormal-fp-math"="preserve-sign" { ret void }' >> %t.modes.ll
// RUN: burin -mcpu=gfx1100 %t.modes.ll -o - | not grep s_swappc_b64

#define STIR(x) x = x * 2654435761u ^ x >> 13;
#define TEN(step) step step step step step step step step step step
#define LONG(x) TEN(STIR(x) STIR(x) STIR(x) STIR(x))

__attribute__((noinline)) static uint small(uint x) { return x * 3 + 1; }
__attribute__((noinline)) static uint large(uint x) {
  volatile uint frame[9];
  const uint place = x % 9;
  frame[place] = x + LANE;
  LONG(x)
  return x + frame[place] + small(x);
}
__attribute__((cold)) static uint rare(uint x) {
  LONG(x)
  return large(x);
}
__attribute__((noreturn)) static void fail(global uint* out, uint x) {
  LONG(x)
  *out = x;
  __builtin_amdgcn_endpgm();
}

KERNEL first(global uint* out) { out[ID] = ID % 5 ? large(ID) + small(ID) : rare(ID); }
KERNEL second(global uint* out) { out[ID] = rare(ID + 7); }
KERNEL ends(global uint* out) {
  if (__builtin_amdgcn_workgroup_id_x() == 1) fail(out + ID, ID);
  if (__builtin_amdgcn_workgroup_id_x() == 2) fail(out + ID, ~ID);
  out[ID] = 1;
}
#ifdef STATIC_LDS
KERNEL third(global uint* out) { out[ID] = __builtin_amdgcn_groupstaticsize(); }
#endif
