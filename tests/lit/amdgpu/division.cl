// Integer division by variables and by constants, in vector and in scalar registers.
// RUN: %opencl -O1 %s -o %t.ll && %same-as-llc %t.ll

#define BY(c) sum = sum * 31 + a / (c), sum = sum * 31 + a % (c)
#define TEST(type, where, seed)                                                                                        \
  KERNEL type##_##where(global ulong* out) {                                                                           \
    ulong sum = 0;                                                                                                     \
    for (uint i = 0; i < 40; ++i) {                                                                                    \
      type a = (long)scramble64(seed * 40 + i) >> i % 3 * 11, b = (long)scramble64(~seed * 40 + i) >> scramble(i) % 64; \
      if (b == 0 || b == (type)-1) b = 3;                                                                              \
      BY(b), BY(3), BY(7), BY(16), BY(10), BY(641), BY((type)-5), BY((type)0x7ffffffffffffff3);                        \
    }                                                                                                                  \
    out[ID] = sum;                                                                                                     \
  }
#define BOTH(type) TEST(type, lanes, ID) TEST(type, wave, __builtin_amdgcn_workgroup_id_x())
BOTH(uchar) BOTH(short) BOTH(int) BOTH(uint) BOTH(long) BOTH(ulong)
