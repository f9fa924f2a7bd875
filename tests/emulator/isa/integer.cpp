// The vector unit's integer and bitwise operations.
#include "isa/bit_math.h"
#include "isa/elements.h"

#include <algorithm>

namespace burin::emulator {
namespace {

Flagged<Exact<u32>> withCarry(i64 sum) { return {{sum}, sum >> 32 != 0}; }
i64 signed24(u32 value) { return signExtend(value, 24); }
i64 unsigned24(u32 value) { return value & 0xffffff; }
i64 distance(u64 a, u64 b) { return i64(a > b ? a - b : b - a); }

u64 shiftAndAdd(u64 a, u32 n, u64 c) {
  if (n % 8 > 4) fault("it shifts by at most 4");
  return (a << n % 8) + c;
}

void addArithmetic(Table& t) {
  t.pure("v_add_nc_u32", [](u32 a, u32 b) { return Exact<u32>{i64{a} + b}; });
  t.pure("v_sub_nc_u32", [](u32 a, u32 b) { return Exact<u32>{i64{a} - b}; });
  t.pure("v_subrev_nc_u32", [](u32 a, u32 b) { return Exact<u32>{i64{b} - a}; }, ReversedOperands);
  t.pure("v_subrev_nc_u16", [](u16 a, u16 b) { return Exact<u16>{b - a}; }, ReversedOperands);
  t.pure("v_add_nc_i32", [](i32 a, i32 b) { return Exact<i32>{i64{a} + b}; });
  t.pure("v_sub_nc_i32", [](i32 a, i32 b) { return Exact<i32>{i64{a} - b}; });
  t.pure("v_add_co_u32", [](u32 a, u32 b) { return withCarry(i64{a} + b); });
  t.pure("v_sub_co_u32", [](u32 a, u32 b) { return withCarry(i64{a} - b); });
  t.pure("v_subrev_co_u32", [](u32 a, u32 b) { return withCarry(i64{b} - a); }, ReversedOperands);
  t.pure("v_add_co_ci_u32", [](u32 a, u32 b, bool c) { return withCarry(i64{a} + b + c); });
  t.pure("v_sub_co_ci_u32", [](u32 a, u32 b, bool c) { return withCarry(i64{a} - b - c); });
  t.pure("v_subrev_co_ci_u32", [](u32 a, u32 b, bool c) { return withCarry(i64{b} - a - c); }, ReversedOperands);
  t.pure("v_add3_u32", [](u32 a, u32 b, u32 c) { return a + b + c; });
  t.pure("v_xad_u32", [](u32 a, u32 b, u32 c) { return (a ^ b) + c; });
  t.pure("v_lshl_add_u32", [](u32 a, u32 n, u32 c) { return (a << n % 32) + c; });
  t.pure("v_lshl_add_u64", shiftAndAdd);
  t.pure("v_add_lshl_u32", [](u32 a, u32 b, u32 n) { return (a + b) << n % 32; });

  t.pure("v_mul_lo_u32", [](u32 a, u32 b) { return a * b; });
  t.pure("v_mul_hi_u32", [](u32 a, u32 b) { return u32(u64{a} * b >> 32); });
  t.pure("v_mul_hi_i32", [](i32 a, i32 b) { return i32(i64{a} * b >> 32); });
  t.pure("v_mul_u32_u24", [](u32 a, u32 b) { return Exact<u32>{unsigned24(a) * unsigned24(b)}; });
  t.pure("v_mul_i32_i24", [](u32 a, u32 b) { return Exact<i32>{signed24(a) * signed24(b)}; });
  t.pure("v_mul_hi_u32_u24", [](u32 a, u32 b) { return u32(unsigned24(a) * unsigned24(b) >> 32); });
  t.pure("v_mul_hi_i32_i24", [](u32 a, u32 b) { return i32(signed24(a) * signed24(b) >> 32); });
  t.pure("v_mad_u32_u24", [](u32 a, u32 b, u32 c) { return Exact<u32>{unsigned24(a) * unsigned24(b) + c}; });
  t.pure("v_mad_i32_i24", [](u32 a, u32 b, i32 c) { return Exact<i32>{signed24(a) * signed24(b) + c}; });
  t.pure("v_mad_u32_u16", [](u16 a, u16 b, u32 c) { return Exact<u32>{i64{a} * b + c}; });
  t.pure("v_mad_i32_i16", [](i16 a, i16 b, i32 c) { return Exact<i32>{i64{a} * b + c}; });
  // The flag is bit 64 of the exact sum.
  auto madUnsigned = [](u32 a, u32 b, u64 c) {
    i128 sum = i128{a} * b + c;
    return Flagged<Exact<u64>>{{sum}, bool(sum >> 64 & 1)};
  };
  auto madSigned = [](i32 a, i32 b, i64 c) {
    i128 sum = i128{a} * b + c;
    return Flagged<Exact<i64>>{{sum}, bool(sum >> 64 & 1)};
  };
  t.pure("v_mad_u64_u32", madUnsigned, WideMultiply);
  t.pure("v_mad_i64_i32", madSigned, WideMultiply);
}

template <class T>
void addOrdering(Table& t) {
  std::string type = suffix<T>();
  auto least = [](T a, T b) { return std::min(a, b); };
  auto most = [](T a, T b) { return std::max(a, b); };
  t.pure("v_min_" + type, least);
  t.pure("v_max_" + type, most);
  t.pure("v_min3_" + type, [](T a, T b, T c) { return std::min({a, b, c}); });
  t.pure("v_max3_" + type, [](T a, T b, T c) { return std::max({a, b, c}); });
  t.pure("v_med3_" + type, [](T a, T b, T c) { return std::clamp(c, std::min(a, b), std::max(a, b)); });
  if constexpr (sizeof(T) == 2) {
    t.pure("v_pk_min_" + type, least, Packed);
    t.pure("v_pk_max_" + type, most, Packed);
    t.pureAndPacked("v_add_nc_" + type, "v_pk_add_" + type, [](T a, T b) { return Exact<T>{a + b}; });
    t.pureAndPacked("v_sub_nc_" + type, "v_pk_sub_" + type, [](T a, T b) { return Exact<T>{a - b}; });
    t.pureAndPacked("v_mad_" + type, "v_pk_mad_" + type, [](T a, T b, T c) { return Exact<T>{i64{a} * b + c}; });
  } else {
    t.pure("v_minmax_" + type, [](T a, T b, T c) { return std::max(std::min(a, b), c); });
    t.pure("v_maxmin_" + type, [](T a, T b, T c) { return std::min(std::max(a, b), c); });
  }
}

template <class U>
void addLogic(Table& t) {
  std::string bits = "_b" + std::to_string(8 * sizeof(U));
  t.pure("v_mov" + bits, [](U a) { return a; });
  t.pure("v_cndmask" + bits, [](U a, U b, bool second) { return second ? b : a; });
  t.pure("v_not" + bits, [](U a) { return U(~a); });
  t.pure("v_and" + bits, [](U a, U b) { return U(a & b); });
  t.pure("v_or" + bits, [](U a, U b) { return U(a | b); });
  t.pure("v_xor" + bits, [](U a, U b) { return U(a ^ b); });
  auto lookUp = [](U a, U b, U c, u32 table) {
    U result = 0;
    for (unsigned row : SetBits{table & 0xff}) result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
  };
  t.pure("v_bitop3" + bits, lookUp, ReadsTruthTable);
}

/// Selectors 0 to 7 pick a byte, 8 to 11 spread the sign of a 16-bit half, 12 gives zeros and the rest ones.
u32 permuteBytes(u32 high, u32 low, u32 selectors) {
  u64 bytes = u64{high} << 32 | low;
  u32 result = 0;
  for (unsigned at = 0; at < 32; at += 8) {
    unsigned selector = field(selectors, at, 8);
    bool ones = selector > 12 || (selector >= 8 && selector < 12 && bit(bytes, 16 * (selector - 8) + 15));
    result |= (selector < 8 ? field(bytes, 8 * selector, 8) : ones ? 0xff : 0) << at;
  }
  return result;
}

void addBitFields(Table& t) {
  t.pure("v_dual_cndmask_b32", [](u32 a, u32 b, bool second) { return second ? b : a; }, ReadsVcc);
  t.pure("v_mov_b64", [](u64 a) { return a; });
  for (std::string move : {"read", "write", "mov"}) t.pure("v_accvgpr_" + move + "_b32", [](u32 a) { return a; });
  t.pure("v_xnor_b32", [](u32 a, u32 b) { return ~(a ^ b); });
  t.pure("v_or3_b32", [](u32 a, u32 b, u32 c) { return a | b | c; });
  t.pure("v_xor3_b32", [](u32 a, u32 b, u32 c) { return a ^ b ^ c; });
  t.pure("v_and_or_b32", [](u32 a, u32 b, u32 c) { return (a & b) | c; });
  t.pure("v_lshl_or_b32", [](u32 a, u32 n, u32 c) { return a << n % 32 | c; });
  t.pure("v_lshlrev_b32", [](u32 n, u32 a) { return a << n % 32; }, ReversedOperands);
  t.pure("v_lshrrev_b32", [](u32 n, u32 a) { return a >> n % 32; }, ReversedOperands);
  t.pure("v_ashrrev_i32", [](u32 n, i32 a) { return a >> n % 32; }, ReversedOperands);
  t.pure("v_lshlrev_b64", [](u32 n, u64 a) { return a << n % 64; }, WideShift);
  t.pure("v_lshrrev_b64", [](u32 n, u64 a) { return a >> n % 64; }, WideShift);
  t.pure("v_ashrrev_i64", [](u32 n, i64 a) { return a >> n % 64; }, WideShift);
  t.pureAndPacked("v_lshlrev_b16", "v_pk_lshlrev_b16", [](u16 n, u16 a) { return u16(a << n % 16); }, ReversedOperands);
  t.pureAndPacked("v_lshrrev_b16", "v_pk_lshrrev_b16", [](u16 n, u16 a) { return u16(a >> n % 16); }, ReversedOperands);
  t.pureAndPacked("v_ashrrev_i16", "v_pk_ashrrev_i16", [](u16 n, i16 a) { return i16(a >> n % 16); }, ReversedOperands);
  t.pureAndPacked("v_mul_lo_u16", "v_pk_mul_lo_u16", [](u16 a, u16 b) { return u16(u32{a} * b); });
  t.pure("v_bfe_u32", [](u32 a, u32 first, u32 count) { return extractField(a, first % 32, count % 32); });
  t.pure("v_bfe_i32", [](i32 a, u32 first, u32 count) { return extractField(a, first % 32, count % 32); });
  t.pure("v_bfi_b32", [](u32 mask, u32 a, u32 b) { return (mask & a) | (~mask & b); });
  t.pure("v_bfm_b32", [](u32 count, u32 first) { return u32(lowBits(count % 32) << first % 32); });
  t.pure("v_alignbit_b32", [](u32 a, u32 b, u32 n) { return u32((u64{a} << 32 | b) >> n % 32); });
  t.pure("v_alignbyte_b32", [](u32 a, u32 b, u32 n) { return u32((u64{a} << 32 | b) >> n % 4 * 8); });
  t.pure("v_perm_b32", permuteBytes);
  t.pure("v_bfrev_b32", reverseBits<u32>);
  t.pure("v_clz_i32_u32", firstOneFromTop<u32>);
  t.pure("v_ctz_i32_b32", firstOneFromBottom<u32>);
  t.pure("v_cls_i32", firstUnlikeSign<i32>);
  t.pure("v_bcnt_u32_b32", [](u32 a, u32 b) { return std::popcount(a) + b; });
}

/// The sum of `term` over the pairs of `bits`-wide parts.
i64 sumOverParts(u32 a, u32 b, unsigned bits, i64 (*term)(u64, u64)) {
  i64 sum = 0;
  for (unsigned at = 0; at < 32; at += bits) sum += term(field(a, at, bits), field(b, at, bits));
  return sum;
}

i64 maskedDistance(u64 a, u64 reference) { return reference ? distance(a, reference) : 0; }

/// Four sums, over the four bytes that start at each of the first source's first four.
template <i64 (*Term)(u64, u64), unsigned Width>
void sumQuads(Wave& wave, const Instruction& in) {
  const Operand &result = in.destinations[0], &addends = in.sources[2];
  if (std::ranges::any_of(in.sources, [&](const Operand& source) { return source.overlaps(result); }))
    fault("its destination overlaps a source");
  Operand window = in.sources[0];
  window.type = Type::U64;
  for (unsigned lane : wave.activeLanes())
    for (unsigned i = 0; i < 4; ++i) {
      u64 sum = sumOverParts(wave.read(window, lane) >> 8 * i, wave.read(in.sources[1], lane), 8, Term);
      sum += Width == 16 ? field(wave.read(addends, lane), 16 * i, 16) : readElement(wave, addends, lane, i, Width);
      writeElement(wave, result, lane, i, Width, in.modifiers.clamp ? std::min(sum, lowBits(Width)) : sum);
    }
}

void addSums(Table& t) {
  t.add("v_qsad_pk_u16_u8", Unit::Valu, 1, sumQuads<distance, 16>);
  t.add("v_mqsad_pk_u16_u8", Unit::Valu, 1, sumQuads<maskedDistance, 16>);
  t.add("v_mqsad_u32_u8", Unit::Valu, 1, sumQuads<maskedDistance, 32>);
  t.pure("v_sad_u8", [](u32 a, u32 b, u32 c) { return Exact<u32>{sumOverParts(a, b, 8, distance) + c}; });
  t.pure("v_sad_hi_u8", [](u32 a, u32 b, u32 c) { return Exact<u32>{(sumOverParts(a, b, 8, distance) << 16) + c}; });
  t.pure("v_sad_u16", [](u32 a, u32 b, u32 c) { return Exact<u32>{sumOverParts(a, b, 16, distance) + c}; });
  t.pure("v_sad_u32", [](u32 a, u32 b, u32 c) { return Exact<u32>{distance(a, b) + c}; });
  t.pure("v_msad_u8", [](u32 a, u32 b, u32 c) { return Exact<u32>{sumOverParts(a, b, 8, maskedDistance) + c}; });
  t.pure("v_lerp_u8", [](u32 a, u32 b, u32 roundUp) {
    u32 result = 0;
    for (unsigned at = 0; at < 32; at += 8) result |= (field(a, at, 8) + field(b, at, 8) + bit(roundUp, at)) / 2 << at;
    return result;
  });
}

} // namespace

void addInteger(Table& table) {
  for (auto add : {addArithmetic, addOrdering<i16>, addOrdering<u16>, addOrdering<i32>, addOrdering<u32>, addLogic<u16>,
                   addLogic<u32>, addBitFields, addSums})
    add(table);
}

} // namespace burin::emulator
