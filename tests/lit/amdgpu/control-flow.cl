// RUN: %opencl -O1 %s -o %t.ll && %same-as-llc %t.ll
// RUN: %same-as-llc %t.ll --burin-flags=-O0
// RUN: %same-as-llc %t.ll --burin-flags='--max-sgprs=20 --max-vgprs=8'
// RUN: burin -mcpu=gfx1100 %t.ll -o - | FileCheck %s

// A loop that all lanes leave together needs no mask, and counts in a scalar register.
// CHECK-LABEL: uniform_loop:
// CHECK-NOT:   exec
// CHECK:       s_cbranch_scc
// CHECK-NOT:   exec
// CHECK:       s_endpgm
KERNEL uniform_loop(global uint* out, uint rounds) {
  uint x = ID;
#pragma nounroll
  for (uint i = 0; i < rounds; ++i) x = scramble(x + i);
  out[ID] = x;
}

// The counter is uniform inside the loop, but each lane leaves with its own.
KERNEL leaves_at_different_times(global uint* out) {
  uint i = 0, j = 0;
  bool odd = false;
  for (; i < 9; ++i) {
    for (j = 0; j < 5; ++j) {
      odd = scramble(i * 5 + j) & 1;
      if (scramble(ID + i * j) % 13 == 0) goto done;
      if (scramble(ID ^ i + j) % 5 == 0) break;
    }
    out[ID] += j;
  }
done:
  out[ID + 1024] = odd ? i * 8 + j : -i;
}

KERNEL irreducible(global uint* out) {
  uint x = scramble(ID), steps = 0;
  if (x & 1) goto second;
first:
  out[ID] += x = scramble(x);
  if (++steps > 6 || x % 7 == 0) return;
second:
  out[ID] ^= x += steps;
  if (x % 3) goto first;
  x >>= 1;
  if (++steps < 9) goto second;
}

KERNEL uniform_branch_between_divergent_ones(global uint* out, uint flag) {
  uint x = ID;
  if (x % 3) {
    if (flag & 1) goto join;
    out[ID] = x *= 5;
  } else if (flag & 2) {
    out[ID + 1024] = ++x;
  }
  out[ID + 2048] = x ^= 9;
join:
  switch (x % 11) {
  case 1: case 2: case 3: out[ID] += 1;
  case 5: out[ID + 1024] += 2; break;
  case 7: return;
  case 9: out[ID + 2048] = 0; break;
  case 10: x = 4;
  }
  out[ID + 3072] = x;
}
