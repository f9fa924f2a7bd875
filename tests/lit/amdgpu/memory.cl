// RUN: %opencl -O1 -cl-std=CL2.0 %s -o %t.ll && %same-as-llc %t.ll
// RUN: burin -mcpu=gfx1100 %t.ll -o - | FileCheck %s

// CHECK-LABEL: neighbours:
// CHECK:       global_load_b128
// CHECK-NOT:   global_load
// CHECK:       global_store_b96
// CHECK-NOT:   global_store
// CHECK:       s_endpgm
KERNEL neighbours(global uint* out, global const uint* in) {
  uint a = in[LANE * 4], b = in[LANE * 4 + 1], c = in[LANE * 4 + 2], d = in[LANE * 4 + 3];
  out[LANE * 3 + 2] = a * d, out[LANE * 3] = b, out[LANE * 3 + 1] = c + a;
}

// A store that may alias keeps two loads apart, and the scalar cache may serve only the first.
// CHECK-LABEL: store_between:
// CHECK:       s_load_b32
// CHECK:       s_waitcnt lgkmcnt(0)
// CHECK:       global_store_b32
// CHECK:       global_load_b32
KERNEL store_between(global uint* io, uint zero) {
  global uint* own = io + __builtin_amdgcn_workgroup_id_x() * 256;
  uint first = own[0];
  own[1 + zero / 0x40000000] = 7;
  own[64 + LANE] = first + own[1];
}

typedef struct __attribute__((packed)) {
  char a;
  uint b;
  short c;
  ulong d;
} Packed;
typedef struct {
  uchar bytes[7];
  ushort half_word;
  ulong wide;
} ByValue;
KERNEL unaligned(global Packed* io, char small, ByValue given, short medium) {
  Packed p = io[ID];
  io[ID] = (Packed){p.c + small, p.d >> 8, p.a * medium + given.half_word, p.b + given.bytes[LANE % 7] + given.wide};
}

static void bump(uint* where) { *where += 3; }
KERNEL generic_pointers(global uint* out) {
  local uint shared[64];
  uint own[3] = {ID, 1, 2};
  shared[LANE] = LANE;
  uint* choices[] = {&out[ID], &shared[LANE], &own[ID % 3]};
  uint* volatile chosen = choices[scramble(ID) % 3];
  bump(chosen);
  out[ID + 1024] = shared[LANE] * 100 + own[0] + own[1] * 7 + own[2] * 11;
}

KERNEL private_atomics(global uint* out) {
  uint own[40] = {ID};
  out[ID] = __atomic_fetch_add(&own[ID % 3], 5, __ATOMIC_SEQ_CST) + own[ID % 2];
}

#define ATOMICS(at)                                                                                                    \
  __atomic_fetch_add(at, x, __ATOMIC_RELAXED), __atomic_fetch_xor(at + 1, x, __ATOMIC_SEQ_CST),                        \
      __atomic_fetch_max(at + 2, x, __ATOMIC_RELEASE), __atomic_fetch_or(at + 3, x & 0x1111, __ATOMIC_ACQUIRE)
#define TEST(type)                                                                                                     \
  KERNEL atomic_of_##type(global type* out) {                                                                          \
    local type shared[4];                                                                                              \
    type x = scramble64(ID);                                                                                           \
    if (LANE < 4) shared[LANE] = 1;                                                                                    \
    synchronize();                                                                                                     \
    ATOMICS(shared), ATOMICS(out);                                                                                     \
    synchronize();                                                                                                     \
    out[4 + ID] = shared[LANE % 4];                                                                                    \
  }
TEST(short) TEST(uint) TEST(long)
