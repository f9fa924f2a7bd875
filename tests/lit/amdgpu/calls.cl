// Calls that inlining cannot remove, from lanes that differ in callee and in depth.
// OpenCL promises that nothing recurses, and llc would size its stack by that.
// RUN: %opencl -O1 -cl-std=CL2.0 %s -o - | sed s/norecurse//g > %t.ll && %same-as-llc %t.ll
// RUN: %same-as-llc %t.ll --burin-flags='--max-sgprs=40 --max-vgprs=40'
// RUN: %same-as-llc %t.ll --burin-flags=-O0
// RUN: burin -mcpu=gfx1100 %t.ll -o - | FileCheck %s
// CHECK: s_swappc_b64
// CHECK: .amdhsa_uses_dynamic_stack 1

static uint fibonacci(uint n, uint salt) { return n < 2 ? salt + LANE : fibonacci(n - 1, salt) * 3 + fibonacci(n - 2, ~salt); }
KERNEL recursion(global uint* out) { out[ID] = fibonacci(ID % 7, ID) + ID; }

static float twice(float x, char by) { return x * by; }
static float square(float x, char by) { return x * x + by; }
static float moved(float x, char by) { return x + __builtin_amdgcn_workgroup_id_x() - by; }
KERNEL pointers(global float* out) {
  __auto_type chosen = ID % 3 == 0 ? twice : ID % 5 == 0 ? square : moved;
  float sum = ID;
  for (uint i = 0; i < ID % 4; ++i) sum += chosen(sum, -3);
  out[ID] = sum;
}

typedef struct {
  ulong words[12];
  short tail;
} Big;
static Big mix(Big a, Big b, uint depth) {
  for (int i = 0; i < 12; ++i) a.words[i] += b.words[11 - i] * depth + b.tail;
  if (depth) b = mix(b, a, depth - 1);
  a.words[depth] ^= b.words[3];
  return a;
}
KERNEL aggregates(global ulong* out) {
  Big a = {.tail = -ID};
  for (int i = 0; i < 12; ++i) a.words[i] = scramble64(ID + i);
  a = mix(a, a, ID % 3);
  for (int i = 0; i < 12; ++i) out[ID * 12 + i] = a.words[i];
}

typedef uint uint16 __attribute__((ext_vector_type(16)));
typedef ulong ulong16 __attribute__((ext_vector_type(16)));
static ulong16 wide(uint16 a, uint16 b, uint depth) {
  ulong16 product = __builtin_convertvector(a, ulong16) * __builtin_convertvector(b, ulong16);
  return depth ? product ^ wide(b + 1, a, depth - 1) * product : product;
}
KERNEL more_than_registers(global ulong16* out) {
  uint16 a;
  for (int i = 0; i < 16; ++i) a[i] = scramble(ID * 16 + i);
  out[LANE] = wide(a, a.sfedcba9876543210, LANE % 3);
}

static uint scratchpad(uint count) {
  private uint* words = __builtin_alloca(count * 4);
  for (uint i = 0; i < count; ++i) words[i] = scramble(i + count);
  return words[scramble(count) % count] + (count > 4 ? scratchpad(count / 2) : 0) + words[0];
}
KERNEL dynamic_alloca(global uint* out) { out[ID] = scratchpad(9 + __builtin_amdgcn_workgroup_id_x() % 4); }
