// Small private arrays with a run-time index stay in registers. Narrow elements are chosen a dword at a time.
// RUN: %opencl -O0 -Xclang -disable-O0-optnone %s -o %t.ll && %same-as-llc %t.ll
// RUN: burin -mcpu=gfx1100 %t.ll -o - | FileCheck %s --implicit-check-not=scratch_

#define SHUFFLE(name, type, count)                                                                                     \
  KERNEL name(global uint* out) {                                                                                      \
    type table[count];                                                                                                 \
    for (int i = 0; i < count; ++i) table[i] = (ID * 37 + i * 11) % 251;                                               \
    table[scramble(ID) % count] = 255;                                                                                 \
    out[ID] = (uint)table[LANE % count] + 256 * (uint)table[LANE / 4 % count];                                         \
  }
SHUFFLE(bytes, uchar, 16)
SHUFFLE(one_word, uchar, 4)
SHUFFLE(halves, half, 12)
SHUFFLE(words, uint, 13)

typedef uchar uchar16 __attribute__((ext_vector_type(16)));
// CHECK-LABEL: look_up:
// CHECK-COUNT-3: cndmask
// CHECK-NOT: cndmask
KERNEL look_up(global uint* out, global const uchar16* tables) { out[ID] = tables[LANE][LANE & 15]; }
