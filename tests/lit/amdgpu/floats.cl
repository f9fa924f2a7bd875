// Division and square root are correctly rounded, so on any bits they agree with llc's. Conversions likewise.
// RUN: %opencl -O1 -cl-fp32-correctly-rounded-divide-sqrt %s -o %t.ll && %same-as-llc %t.ll
// RUN: %opencl -O1 -cl-fp32-correctly-rounded-divide-sqrt -cl-denorms-are-zero %s -o %t.flush.ll
// RUN: %same-as-llc %t.flush.ll

// Half of the numbers are special, denormal, or at either end of the range.
static ulong awkward(uint seed, int width, int fraction) {
  ulong bits = scramble64(seed) >> (64 - width), exponents = (1UL << (width - 1)) - (1UL << fraction);
  uint kind = scramble(seed + 1) % 12;
  if (kind < 2) bits &= ~exponents;
  if (kind == 2) bits = bits & ~exponents | 1UL << fraction;
  if (kind == 3) bits |= exponents;
  if (kind == 4) bits = (bits | exponents) - (1UL << fraction);
  if (scramble(seed + 2) % 6 == 0) bits &= -(1UL << fraction);
  return bits;
}

#define RESULT(bits, x) (__builtin_isnan(x) ? 1 : AS(bits, x))
#define TEST(type, bits, width, fraction)                                                                              \
  KERNEL of_##type(global ulong* out) {                                                                                \
    for (uint i = 0; i < 16; ++i) {                                                                                    \
      uint at = ID * 16 + i;                                                                                           \
      type a = AS(type, (bits)awkward(at * 7, width, fraction)), b = AS(type, (bits)awkward(~at * 7, width, fraction)); \
      type small = __builtin_elementwise_abs(a) < (type)60000 ? a : (type)7.5f;                                        \
      out[at * 6] = RESULT(bits, (type)(a / b));                                                                       \
      out[at * 6 + 1] = RESULT(bits, __builtin_elementwise_sqrt(a));                                                   \
      out[at * 6 + 2] = RESULT(bits, __builtin_elementwise_round(a));                                                  \
      out[at * 6 + 3] = RESULT(ushort, (half)a);                                                                       \
      out[at * 6 + 4] = (long)((float)small * 0x1p40f) + (long)((double)small * 0x1p33);                               \
      out[at * 6 + 5] = AS(bits, (type)((long)scramble64(at) >> i * 4));                                               \
    }                                                                                                                  \
  }
TEST(half, ushort, 16, 10)
TEST(float, uint, 32, 23)
TEST(double, ulong, 64, 52)

KERNEL remainder_and_power(global double* out) {
  float a = AS(float, (uint)awkward(ID * 3, 32, 23)), b = AS(float, (uint)awkward(~ID * 3, 32, 23));
  double c = AS(double, awkward(ID * 5, 64, 52)), d = AS(double, awkward(~ID * 5, 64, 52));
  float narrow = __builtin_elementwise_fmod(a, b);
  double wide = __builtin_elementwise_fmod(c, d);
  out[ID * 3] = RESULT(uint, narrow);
  out[ID * 3 + 1] = AS(double, (ulong)RESULT(ulong, wide));
  out[ID * 3 + 2] = __builtin_powif(LANE % 5, 7) + __builtin_powi(LANE + 1.0, -2);
}
