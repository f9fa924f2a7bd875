#include "isa/elements.h"

#include <algorithm>
#include <cmath>

namespace burin::emulator {
namespace {

using enum Element;

/// A float of 16 bits or fewer.
struct SmallFloat {
  enum class Specials : u8 { None, Ieee, NanAtTop, NanAtNegativeZero };
  unsigned bits, fraction;
  int bias;
  Specials specials;

  u32 sign() const { return 1U << (bits - 1); }
  u32 infinity() const { return sign() - (1U << fraction); }
  u32 largest() const {
    return specials == Specials::Ieee ? infinity() - 1 : sign() - 1 - (specials == Specials::NanAtTop);
  }

  double decode(u32 code) const {
    u32 magnitude = code & (sign() - 1);
    double direction = code & sign() ? -1 : 1;
    if (specials == Specials::NanAtNegativeZero && code == sign()) return NAN;
    if (magnitude > largest())
      return specials == Specials::Ieee && magnitude == infinity() ? direction * INFINITY : NAN;
    int exponent = int(magnitude >> fraction);
    u64 units = field(magnitude, 0, fraction) + (exponent ? 1U << fraction : 0);
    return direction * std::ldexp(double(units), std::max(exponent, 1) - bias - int(fraction));
  }

  /// `round` makes a whole number of the units in the last place. What is too large becomes infinity, or else NaN.
  template <class Round>
  u32 encode(double value, Round round) const {
    u32 negative = std::signbit(value) ? sign() : 0;
    bool unsignedZero = specials == Specials::NanAtNegativeZero;
    u32 nan = unsignedZero ? sign() : negative | (sign() - 1);
    if (std::isnan(value)) return nan;
    u64 magnitude = sign();
    if (std::isfinite(value)) {
      int exponent = std::max(std::ilogb(value), 1 - bias);
      magnitude =
          (u64(exponent + bias - 1) << fraction) + u64(round(std::ldexp(std::fabs(value), int(fraction) - exponent)));
    }
    if (magnitude > largest()) return specials == Specials::Ieee ? negative | infinity() : nan;
    return unsignedZero && !magnitude ? 0 : negative | magnitude;
  }
};

using enum SmallFloat::Specials;
constexpr SmallFloat kSmallFloats[] = {{8, 3, 7, NanAtTop},
                                       {8, 2, 15, Ieee},
                                       {6, 3, 1, None},
                                       {6, 2, 3, None},
                                       {4, 1, 1, None},
                                       {8, 3, 8, NanAtNegativeZero},
                                       {8, 2, 16, NanAtNegativeZero}};

SmallFloat smallFloat(Element element) {
  if (element == F16) return {16, 10, 15, Ieee};
  return element == BF16 ? SmallFloat{16, 7, 127, Ieee} : kSmallFloats[unsigned(element) - unsigned(FP8)];
}

template <Element E>
void addConversionsOf(Table& t, const std::string& type, const std::string& end) {
  t.pure("v_cvt_f32_" + type + end, [](u32 a) { return float(valueOf(E, u8(a))); });
  t.pure("v_cvt_pk_f32_" + type + end,
         [](u16 a) { return bitsOf(F32, valueOf(E, u8(a))) | bitsOf(F32, valueOf(E, a >> 8)) << 32; });
  t.pure("v_cvt_pk_" + type + "_f32" + end, [](float a, float b) { return u16(bitsOf(E, a) | bitsOf(E, b) << 8); });
  t.pure(
      "v_cvt_sr_" + type + "_f32" + end, [](float a, u32 random) { return roundAtRandom(E, a, random); }, ByteResult);
}

} // namespace

unsigned widthOf(Element element) {
  constexpr unsigned kWidths[] = {64, 32, 32, 16, 16, 32, 16, 8, 4};
  return element < FP8 ? kWidths[unsigned(element)] : smallFloat(element).bits;
}

double valueOf(Element element, u64 bits, bool isSigned) {
  switch (element) {
  case F64: return fromBits<double>(bits);
  case F32: return fromBits<float>(bits);
  case XF32: return fromBits<float>(bits & ~lowBits(13));
  case F16: return fromHalfBits(bits);
  case BF16: return fromBfloatBits(bits);
  case I32:
  case I16:
  case I8:
  case I4: return double(isSigned ? signExtend(bits, widthOf(element)) : i64(field(bits, 0, widthOf(element))));
  default: return smallFloat(element).decode(bits);
  }
}

u64 bitsOf(Element element, double value, bool clamp) {
  if (clamp && element != I32) fault("clamp is not modelled for this instruction");
  switch (element) {
  case F64: return toBits(value);
  case F32: return toBits(float(value));
  case F16: return toHalfBits(value);
  case BF16: return toBfloatBits(float(value));
  case I32: return u32(clamp ? std::clamp<i64>(i64(value), INT32_MIN, INT32_MAX) : i64(value));
  default: return smallFloat(element).encode(value, [](double units) { return std::nearbyint(units); });
  }
}

u32 roundAtRandom(Element element, double value, u32 random) {
  SmallFloat format = smallFloat(element);
  int dropped = int(kFormat<float>.fraction - format.fraction);
  return format.encode(
      value, [&](double units) { return std::floor(units + std::ldexp(random >> (32 - dropped), -dropped)); });
}

u64 readElement(Wave& wave, const Operand& operand, unsigned lane, unsigned index, unsigned width) {
  unsigned word = index * width / 32, start = index * width % 32;
  if ((index + 1) * width > 32 * operand.count) fault("an operand has too few registers for its format");
  u64 bits = wave.vector(operand.first + word)[lane];
  if (start + width > 32) bits |= u64{wave.vector(operand.first + word + 1)[lane]} << 32;
  return field(bits, start, width);
}

void writeElement(Wave& wave, const Operand& operand, unsigned lane, unsigned index, unsigned width, u64 bits) {
  unsigned word = index * width / 32, start = index * width % 32;
  if ((index + 1) * width > 32 * operand.count) fault("an operand has too few registers for its format");
  u64 mask = lowBits(width) << start;
  for (bits <<= start; mask; mask >>= 32, bits >>= 32) {
    u32& to = wave.vector(operand.first + word++)[lane];
    to = (to & ~mask) | (bits & mask);
  }
}

double readAddend(Wave& wave, const Operand& operand, unsigned lane, unsigned index, Element element) {
  if (operand.count) return valueOf(element, readElement(wave, operand, lane, index, widthOf(element)));
  return operand.kind == Operand::Kind::Real && element != I32 ? operand.real : valueOf(element, wave.read(operand));
}

std::vector<Fp8Pair> fp8Pairs() {
  std::vector<Fp8Pair> pairs;
  for (auto [fp8, bf8, end] : {std::tuple{FP8, BF8, ""}, {FiniteFP8, FiniteBF8, kFiniteSuffix}})
    for (Element first : {fp8, bf8})
      for (Element second : {fp8, bf8})
        pairs.push_back(
            {std::string(first == fp8 ? "_fp8" : "_bf8") + (second == fp8 ? "_fp8" : "_bf8") + end, first, second});
  return pairs;
}

void addElements(Table& table) {
  addConversionsOf<FP8>(table, "fp8", "");
  addConversionsOf<BF8>(table, "bf8", "");
  addConversionsOf<FiniteFP8>(table, "fp8", kFiniteSuffix);
  addConversionsOf<FiniteBF8>(table, "bf8", kFiniteSuffix);
}

} // namespace burin::emulator
