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

const llvm::fltSemantics& semanticsOf(Sort sort) {
  switch (sort.width) {
  case 8: return APFloat::Float8E4M3();
  case 16: return sort.exponentBits == 5 ? APFloat::IEEEhalf() : APFloat::BFloat();
  case 32: return APFloat::IEEEsingle();
  default: return APFloat::IEEEdouble();
  }
}

APFloat convert(APFloat number, Sort to, RoundingMode mode = kNearest) {
  bool losesBits = false;
  number.convert(semanticsOf(to), mode, &losesBits);
  return number;
}

/// In turns. The reduction is exact, so the zeros are.
double sineOfTurns(double turns, double) {
  const double rest = std::remainder(turns, 1.0);
  return std::sin(2 * M_PI * (std::abs(rest) > 0.25 ? std::copysign(0.5, rest) - rest : rest));
}

/// Up to f32 the hardware gives either neighbour of the true value. In f64 it is good to 23 bits.
APFloat roughly(double number, Sort sort, uint64_t noise) {
  noise *= 0x9e3779b97f4a7c15;
  if (sort.width == 64) return APFloat(number * (1 + std::ldexp(static_cast<int32_t>(noise >> 32), -31 - 23)));
  APFloat nearest = convert(APFloat(number), sort);
  if (!nearest.isFiniteNonZero()) return nearest;
  return convert(APFloat(number), sort, noise >> 63 ? RoundingMode::TowardPositive : RoundingMode::TowardNegative);
}

APFloat evaluateFloat(const TermNode& node, const std::array<const APInt*, 3>& args) {
  if (node.prim == Prim::FromSigned) {
    APFloat result(semanticsOf(node.sort));
    result.convertFromAPInt(*args[0], true, kNearest);
    return result;
  }
  const auto operand = [&](unsigned index) { return APFloat(semanticsOf(node.source), *args[index]); };
  const auto real = [&](unsigned index) { return floatValue(node.source, *args[index]); };
  APFloat first = operand(0);
  switch (node.prim) {
  case Prim::FAdd: return first + operand(1);
  case Prim::FMul: return first * operand(1);
  case Prim::FDiv: return first / operand(1);
  case Prim::Fma: first.fusedMultiplyAdd(operand(1), operand(2), kNearest); return first;
  case Prim::FSqrt: return convert(APFloat(std::sqrt(real(0))), node.sort);
  case Prim::Ldexp: return scalbn(first, static_cast<int>(args[1]->getSExtValue()), kNearest);
  case Prim::Convert: return convert(first, node.sort, kModes[node.imm]);
  case Prim::Function:
    return convert(APFloat(kFunctions[node.imm].evaluate(real(0), real(node.args.size() - 1))), node.sort);
  default: return roughly(kFunctions[node.imm].evaluate(real(0), 0), node.sort, args[1]->getZExtValue());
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
    {"pow", [](double x, double y) { return std::pow(x, y); }},
    {"rem", [](double x, double y) { return std::fmod(x, y); }},
};

APInt floatBits(Sort sort, double number) { return convert(APFloat(number), sort).bitcastToAPInt(); }
double floatValue(Sort sort, const APInt& bits) {
  return convert(APFloat(semanticsOf(sort), bits), kDouble).convertToDouble();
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
  default: {
    const APFloat result = evaluateFloat(node, args);
    return result.isNaN() ? quietNaNBits(node.sort) : result.bitcastToAPInt();
  }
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
