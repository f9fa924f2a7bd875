// The dot products of the elements in two registers.
#include "isa/elements.h"

#include <algorithm>

namespace burin::emulator {
namespace {

using In = const Instruction&;
using enum Element;

double dot(u32 a, u32 b, Element first, Element second, bool firstSigned = true, bool secondSigned = true) {
  double sum = 0;
  for (unsigned at = 0, width = widthOf(first); at < 32; at += width)
    sum += valueOf(first, field(a, at, width), firstSigned) * valueOf(second, field(b, at, width), secondSigned);
  return sum;
}

template <Element E, class T>
Exact<T> integerDot(u32 a, u32 b, T c) {
  return {i64(dot(a, b, E, E, std::is_signed_v<T>, std::is_signed_v<T>)) + c};
}

/// In the "iu" forms, neg_lo says which operands are signed.
template <Element E>
void mixedSignDot(Wave& wave, In in) {
  for (unsigned lane : wave.activeLanes()) {
    auto source = [&](unsigned index) { return u32(wave.read(in.sources[index], lane)); };
    double sum = dot(source(0), source(1), E, E, bit(in.modifiers.negateLow, 0), bit(in.modifiers.negateLow, 1));
    wave.write(in.destinations[0], bitsOf(I32, sum + i32(source(2)), in.modifiers.clamp), lane);
  }
}

/// op_sel picks the halves of each factor. On the chips where it does not, the checker rejects it.
template <class T>
void shortDot(Wave& wave, In in) {
  for (unsigned lane : wave.activeLanes()) {
    auto factor = [&](unsigned index) {
      u64 word = wave.read(in.sources[index], lane);
      return u32(field(word, 16 * bit(in.modifiers.opSel, index), 16) |
                 field(word, 16 * bit(in.modifiers.opSelHigh, index), 16) << 16);
    };
    i64 sum = integerDot<I16>(factor(0), factor(1), T(wave.read(in.sources[2], lane))).value;
    if (in.modifiers.clamp) sum = std::clamp<i64>(sum, std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
    wave.write(in.destinations[0], u32(sum), lane);
  }
}

float halfDot(Half2 a, Half2 b, float c) { return float(dot(a.bits, b.bits, F16, F16) + c); }
float bfloatDot(Bfloat2 a, Bfloat2 b, float c) { return float(dot(u32(a), u32(b), BF16, BF16) + c); }

template <Element First, Element Second>
float fp8Dot(u32 a, u32 b, float c) {
  return float(dot(a, b, First, Second) + c);
}

template <Element E>
void addIntegers(Table& t) {
  std::string name = "v_dot" + std::to_string(32 / widthOf(E)), bits = std::to_string(widthOf(E));
  t.pure(name + "_u32_u" + bits, integerDot<E, u32>);
  t.pure(name + "_i32_i" + bits, integerDot<E, i32>);
  t.pure(name + "c_i32_i" + bits, integerDot<E, i32>, Accumulates);
  t.add(name + "_i32_iu" + bits, Unit::Valu, 1, mixedSignDot<E>);
}

} // namespace

void addDotProducts(Table& t) {
  for (auto add : {addIntegers<I8>, addIntegers<I4>}) add(t);
  t.add("v_dot2_u32_u16", Unit::Valu, 1, shortDot<u32>);
  t.add("v_dot2_i32_i16", Unit::Valu, 1, shortDot<i32>);
  t.pure("v_dot2c_i32_i16", integerDot<I16, i32>, Accumulates);
  t.pure("v_dot2_f32_f16", halfDot);
  t.pure("v_dot2acc_f32_f16", halfDot, Accumulates | RepeatsConstants);
  t.pure("v_dot2_f32_bf16", bfloatDot, UnclearConstants);
  t.pure("v_dot2c_f32_bf16", bfloatDot, Accumulates | UnclearConstants);
  t.pure("v_dot2acc_f32_bf16", bfloatDot, Accumulates | RepeatsConstants);
  auto toHalf = [](Half2 a, Half2 b, Half c) { return Half(dot(a.bits, b.bits, F16, F16) + c); };
  auto toBfloat = [](Bfloat2 a, Bfloat2 b, Bfloat c) { return toBfloatBits(bfloatDot(a, b, fromBfloatBits(u16(c)))); };
  t.pure("v_dot2_f16_f16", toHalf, RepeatsConstants);
  t.pure("v_dot2_bf16_bf16", toBfloat, RepeatsConstants);
  t.pure("v_dot4_f32_fp8_fp8", fp8Dot<FP8, FP8>);
  t.pure("v_dot4_f32_fp8_bf8", fp8Dot<FP8, BF8>);
  t.pure("v_dot4_f32_bf8_fp8", fp8Dot<BF8, FP8>);
  t.pure("v_dot4_f32_bf8_bf8", fp8Dot<BF8, BF8>);
}

} // namespace burin::emulator
