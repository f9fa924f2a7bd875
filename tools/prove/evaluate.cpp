// The primitives on concrete values. solver.cpp states the same for Z3.
#include "passes/division_magic.h"
#include "prove/terms.h"

#include <llvm/ADT/APFloat.h>

#include <cmath>

namespace burin::prove {
namespace {

using llvm::APFloat;
using llvm::RoundingMode;

constexpr RoundingMode kNearest = RoundingMode::NearestTiesToEven;
constexpr RoundingMode kModes[] = {kNearest, RoundingMode::TowardZero};

int biasOf(Sort sort) { return (1 << (sort.exponentBits - 1)) - 1; }

/// Scale models need formats that APFloat lacks. One this short is worked out in doubles, and rounded here.
bool isShort(Sort sort) { return sort.width <= 16; }

APInt roundToShort(Sort sort, double number, RoundingMode mode) {
  if (std::isnan(number)) return quietNaNBits(sort);
  const int fraction = static_cast<int>(sort.fractionBits()), least = 1 - biasOf(sort);
  const bool isNegative = std::signbit(number);
  const uint64_t infinity = infinityBits(sort).getZExtValue();
  uint64_t bits = infinity;
  if (std::isfinite(number)) {
    const int exponent = std::max(std::ilogb(number), least);
    const double units = std::ldexp(std::abs(number), fraction - exponent);
    const bool goesOut = mode == (isNegative ? RoundingMode::TowardNegative : RoundingMode::TowardPositive);
    const double whole = mode == kNearest ? std::nearbyint(units) : goesOut ? std::ceil(units) : std::floor(units);
    bits = std::min((static_cast<uint64_t>(exponent - least) << fraction) + static_cast<uint64_t>(whole),
                    mode == kNearest || goesOut ? infinity : infinity - 1);
  }
  return {sort.width, uint64_t{isNegative} << (sort.width - 1) | bits};
}

double valueOfShort(Sort sort, const APInt& bits) {
  const int fraction = static_cast<int>(sort.fractionBits());
  const auto exponent = static_cast<int>(bits.extractBitsAsZExtValue(sort.exponentBits, fraction));
  const auto digits = static_cast<int>(bits.extractBitsAsZExtValue(fraction, 0));
  double size = std::ldexp(digits + (exponent ? 1 << fraction : 0), std::max(exponent, 1) - biasOf(sort) - fraction);
  if (exponent > 2 * biasOf(sort)) size = digits ? NAN : INFINITY;
  return bits.isNegative() ? -size : size;
}

const llvm::fltSemantics& semanticsOf(Sort sort) {
  return sort.width == 32 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
}

APInt rounded(Sort sort, double number, RoundingMode mode = kNearest) {
  if (isShort(sort)) return roundToShort(sort, number, mode);
  if (std::isnan(number)) return quietNaNBits(sort);
  APFloat result(number);
  bool losesBits = false;
  result.convert(semanticsOf(sort), mode, &losesBits);
  return result.bitcastToAPInt();
}

/// Rounded to odd, so that a second rounding, to at least two bits fewer, gives what one would.
double sumToOdd(double a, double b) {
  const double sum = a + b, ofB = sum - a, error = (a - (sum - ofB)) + (b - ofB);
  const bool stays = !std::isfinite(sum) || error == 0 || std::bit_cast<uint64_t>(sum) % 2;
  return stays ? sum : std::nextafter(sum, std::copysign(INFINITY, error));
}

APInt fromSigned(Sort sort, const APInt& number) {
  APFloat result(APFloat::IEEEdouble());
  const bool isExact = result.convertFromAPInt(number, true, sort == kDouble ? kNearest : kModes[1]) == APFloat::opOK;
  APInt bits = result.bitcastToAPInt();
  if (sort != kDouble && !isExact) bits.setBit(0); // to odd
  return rounded(sort, bits.bitsToDouble());
}

/// Quadruple precision holds the product. The sum is rounded to odd there, so that the last rounding is the only one.
APInt scaledFma(Sort sort, double a, double b, double c, int power) {
  bool losesBits = false;
  const auto widened = [&](double number) {
    APFloat wide(number);
    wide.convert(APFloat::IEEEquad(), kNearest, &losesBits);
    return wide;
  };
  APFloat sum = widened(a);
  const bool isInexact = sum.fusedMultiplyAdd(widened(b), widened(c), RoundingMode::TowardZero) & APFloat::opInexact;
  if (sum.isNaN()) return quietNaNBits(sort);
  sum = scalbn(APFloat(APFloat::IEEEquad(), sum.bitcastToAPInt() | isInexact), power, kNearest);
  sum.convert(semanticsOf(sort), kNearest, &losesBits);
  return sum.bitcastToAPInt();
}

/// 53 bits of the fraction of 2 / pi, after the first `skipped`, at their own weight times 2 to the `scale`. Machin's
/// formula gives them, so that no table is shared with the compiler or the emulator.
double digitsOfTwoOverPi(double skipped, double scale) {
  constexpr unsigned kDigits = 1201, kSegment = 53, kPrecision = kDigits + 64, kWidth = 2 * kPrecision + 8;
  static const APInt kFraction = [] {
    const auto arctangentOfInverse = [](uint64_t n) {
      APInt sum(kWidth, 0), power = APInt::getOneBitSet(kWidth, kPrecision).udiv(n);
      for (uint64_t odd = 1; !power.isZero(); odd += 2, power = power.udiv(n * n))
        sum += odd % 4 == 1 ? power.udiv(odd) : -power.udiv(odd);
      return sum;
    };
    const APInt pi = arctangentOfInverse(5) * 16 - arctangentOfInverse(239) * 4;
    return APInt::getOneBitSet(kWidth, kPrecision + kDigits + 1).udiv(pi).trunc(kDigits);
  }();
  const auto count = static_cast<int>(std::min<double>(skipped, kDigits));
  const uint64_t digits = kFraction.shl(count).extractBitsAsZExtValue(kSegment, kDigits - kSegment);
  return std::ldexp(static_cast<double>(digits), static_cast<int>(scale) - static_cast<int>(kSegment) - count);
}

/// In turns. The reduction is exact, so the zeros are.
double sineOfTurns(double turns, double) {
  const double rest = std::remainder(turns, 1.0);
  return std::sin(2 * M_PI * (std::abs(rest) > 0.25 ? std::copysign(0.5, rest) - rest : rest));
}

/// Either neighbour of the true value.
APInt roughly(Sort sort, double number, const APInt& noise) {
  const double nearest = floatValue(sort, rounded(sort, number));
  if (nearest == 0 || !std::isfinite(nearest)) return rounded(sort, number);
  return rounded(sort, number, noise[0] ? RoundingMode::TowardPositive : RoundingMode::TowardNegative);
}

APInt coarsely(Sort sort, double number, const APInt& noise) {
  const int goodBits = static_cast<int>(sort.fractionBits() + 1) * 23 / 53;
  const auto error = static_cast<double>(noise.reverseBits().getSExtValue());
  return rounded(sort, number * (1 + std::ldexp(error, 1 - static_cast<int>(noise.getBitWidth()) - goodBits)));
}

/// A double has more than twice the digits of any other format, so rounding a sum, quotient or root twice is harmless.
APInt evaluateFloat(const TermNode& node, const std::array<const APInt*, 3>& args) {
  const Sort sort = node.sort;
  if (node.prim == Prim::FromSigned) return fromSigned(sort, *args[0]);
  const auto real = [&](size_t index) { return floatValue(node.source, *args[index]); };
  const double x = real(0);
  switch (node.prim) {
  case Prim::FAdd: return rounded(sort, x + real(1));
  case Prim::FMul: return rounded(sort, x * real(1));
  case Prim::FDiv: return rounded(sort, x / real(1));
  case Prim::Fma:
    return rounded(sort, sort == kDouble ? std::fma(x, real(1), real(2)) : sumToOdd(x * real(1), real(2)));
  case Prim::ScaledFma: return scaledFma(sort, x, real(1), real(2), static_cast<int>(node.imm));
  case Prim::FSqrt: return rounded(sort, std::sqrt(x));
  case Prim::Ldexp: return rounded(sort, std::ldexp(x, static_cast<int>(args[1]->getSExtValue())));
  case Prim::Convert: return rounded(sort, x, kModes[node.imm]);
  case Prim::Function: return rounded(sort, kFunctions[node.imm].evaluate(x, real(node.args.size() - 1)));
  case Prim::Rough: return roughly(sort, kFunctions[node.imm].evaluate(x, 0), *args[1]);
  default: {
    int exponent = 0;
    if (kFunctions[node.imm].name == "rcp" && std::abs(std::frexp(x, &exponent)) == 0.5) return rounded(sort, 1 / x);
    return coarsely(sort, kFunctions[node.imm].evaluate(x, 0), *args[1]);
  }
  }
}

uint64_t evaluateMagic(MagicPart part, uint64_t divisor, unsigned width) {
  if (std::has_single_bit(divisor) || (part >= MagicPart::SMultiplier && divisor >> (width - 1))) return 0;
  switch (part) {
  case MagicPart::UMultiplier: return unsignedMagic(divisor, width).multiplier;
  case MagicPart::UShift: return unsignedMagic(divisor, width).shift;
  case MagicPart::UAdds: return unsignedMagic(divisor, width).adds;
  case MagicPart::SMultiplier: return signedMagic(divisor, width).multiplier;
  default: return signedMagic(divisor, width).shift;
  }
}

APInt magnitude(APInt bits) {
  bits.clearSignBit();
  return bits;
}

} // namespace

const std::vector<RealFunction> kFunctions = {
    {"rcp", [](double x, double) { return 1 / x; }},
    {"rsq", [](double x, double) { return 1 / std::sqrt(x); }},
    {"sqrt", [](double x, double) { return std::sqrt(x); }},
    {"exp", [](double x, double) { return std::exp(x); }},
    {"exp2", [](double x, double) { return std::exp2(x); }},
    {"exp10", [](double x, double) { return std::pow(10, x); }},
    {"log", [](double x, double) { return std::log(x); }},
    {"log2", [](double x, double) { return std::log2(x); }},
    {"log10", [](double x, double) { return std::log10(x); }},
    {"sin", [](double x, double) { return std::sin(x); }},
    {"cos", [](double x, double) { return std::cos(x); }},
    {"tanh", [](double x, double) { return std::tanh(x); }},
    {"sin_turns", sineOfTurns},
    {"cos_turns", [](double x, double) { return sineOfTurns(0.25 - std::abs(std::remainder(x, 1.0)), 0); }},
    {"two_over_pi", digitsOfTwoOverPi},
    {"pow", [](double x, double y) { return std::pow(x, y); }},
    {"rem", [](double x, double y) { return std::fmod(x, y); }},
};

APInt floatBits(Sort sort, double number) {
  APInt bits = rounded(sort, number);
  bits.setBitVal(sort.width - 1, std::signbit(number));
  return bits;
}
double floatValue(Sort sort, const APInt& bits) {
  return isShort(sort) ? valueOfShort(sort, bits) : sort.width == 32 ? bits.bitsToFloat() : bits.bitsToDouble();
}
APInt infinityBits(Sort sort) { return APInt::getBitsSet(sort.width, sort.fractionBits(), sort.width - 1); }
APInt quietNaNBits(Sort sort) { return APInt::getBitsSet(sort.width, sort.fractionBits() - 1, sort.width - 1); }

APInt evaluate(const TermNode& node, const std::array<const APInt*, 3>& args) {
  const APInt &a = *args[0], &b = *args[node.args.size() > 1];
  const unsigned width = node.sort.width;
  switch (node.prim) {
  case Prim::Add: return a + b;
  case Prim::Sub: return a - b;
  case Prim::Mul: return a * b;
  case Prim::UDiv: return b.isZero() ? ~b : a.udiv(b);
  case Prim::URem: return b.isZero() ? a : a.urem(b);
  case Prim::SDiv: return !b.isZero() ? a.sdiv(b) : a.isNegative() ? b + 1 : ~b;
  case Prim::SRem: return b.isZero() ? a : a.srem(b);
  case Prim::And: return a & b;
  case Prim::Or: return a | b;
  case Prim::Xor: return a ^ b;
  case Prim::Shl: return a.shl(b);
  case Prim::LShr: return a.lshr(b);
  case Prim::AShr: return a.ashr(b);
  case Prim::Eq: return {1, a == b};
  case Prim::Ult: return {1, a.ult(b)};
  case Prim::Slt: return {1, a.slt(b)};
  case Prim::Ite: return a.isOne() ? b : *args[2];
  case Prim::Extract: return a.extractBits(width, node.imm);
  case Prim::Concat: return a.concat(b);
  case Prim::SignExtend: return a.sext(width);
  case Prim::FNeg: return a ^ APInt::getSignMask(width);
  case Prim::ToZero: return a.intersects(infinityBits(node.sort)) ? a : a & APInt::getSignMask(width);
  case Prim::Payload: return magnitude(a).ugt(infinityBits(node.sort)) ? b | quietNaNBits(node.sort) : a;
  case Prim::Magic: return {64, evaluateMagic(static_cast<MagicPart>(node.imm), a.getZExtValue(), b.getZExtValue())};
  default: return evaluateFloat(node, args);
  }
}

void evaluate(const Terms& terms, const std::vector<Term>& cone, Assignment& values) {
  for (const Term term : cone) {
    const TermNode& node = terms[term];
    if (node.prim == Prim::Constant) values[term] = *terms.asConstant(term);
    if (node.args.empty()) continue;
    std::array<const APInt*, 3> args{};
    for (size_t i = 0; i < node.args.size(); ++i) args[i] = &values[node.args[i]];
    values[term] = evaluate(node, args);
  }
}

} // namespace burin::prove
