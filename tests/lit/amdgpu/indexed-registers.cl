// An index that all lanes share names a register.
// DEFINE: %{chip} = gfx1100
// DEFINE: %{run} = %opencl -mcpu=%{chip} -O2 %s -o %t.ll && %same-as-llc %t.ll && %same-as-llc %t.ll --burin-flags=--max-vgprs=64 && \
// DEFINE:   %check-amdgpu-output --flags=-mcpu=%{chip} %t.ll
// RUN: %{run}
// RUN: burin -mcpu=gfx1100 %t.ll -o - | FileCheck %s --check-prefixes=CHECK,RDNA
// REDEFINE: %{chip} = gfx1201
// RUN: %{run}
// REDEFINE: %{chip} = gfx942
// RUN: %{run}
// RUN: burin -mcpu=gfx942 %t.ll -o - | FileCheck %s --check-prefixes=CHECK,CDNA

#define UNROLLED(i, count) _Pragma("unroll") for (int i = 0; i < (count); ++i)
#define ROUNDS(i, count) _Pragma("nounroll") for (uint i = 0; i < (count); ++i)
#define TALLY(name, type, count)                                                                                       \
  KERNEL name(global type* out, global const uint* in) {                                                               \
    type __attribute__((ext_vector_type(count))) bins;                                                                 \
    UNROLLED(i, count) bins[i] = scramble(in[LANE] + i) % 1000;                                                        \
    ROUNDS(round, 40 + in[0] % 4) bins[scramble(round) % count] += bins[round % count] * 3;                            \
    UNROLLED(i, count) out[LANE + 64 * i] = bins[i];                                                                   \
  }
// CHECK-LABEL: words:
// CHECK-NOT: cndmask
// RDNA: v_movrels_b32
// RDNA-NOT: v_{{.*}}mov_b32
// RDNA: v_movreld_b32
// CDNA: s_set_gpr_idx_on s{{[0-9]+}}, gpr_idx(SRC0)
// CDNA: s_set_gpr_idx_on s{{[0-9]+}}, gpr_idx(DST)
// CHECK-NOT: cndmask
// CHECK: s_endpgm
TALLY(words, uint, 32)
TALLY(floats, float, 7)
TALLY(longs, ulong, 8)
TALLY(shorts, ushort, 16)
