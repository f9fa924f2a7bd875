// Works out operations on constants. A float result that would depend on the function's denormal mode is left alone.
#include "ir/fold.h"

#include "ir/float_classes.h"
#include "ir/own_operations.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/APSInt.h>

#include <cmath>
#include <optional>

namespace burin {
namespace {

using llvm::APFloat;
using llvm::APInt;
using Bits = std::optional<uint64_t>;

constexpr auto kNearest = APFloat::rmNearestTiesToEven;

APFloat toFloat(Type type, uint64_t bits) { return {semanticsOf(type), APInt(type.width(), bits)}; }
uint64_t toBits(const APFloat& number) { return number.bitcastToAPInt().getZExtValue(); }

Bits foldIntegers(Op op, unsigned width, uint64_t a, uint64_t b, uint64_t c) {
  const int64_t signedA = signExtend(a, width), signedB = signExtend(b, width);
  // The least number over -1 would overflow here, in the compiler.
  const bool divides = b != 0, dividesSigned = divides && signedB != -1;
  const unsigned rotation = c % width;
  switch (op) {
  case Op::Add: return a + b;
  case Op::Sub: return a - b;
  case Op::Mul: return a * b;
  case Op::UMulHi: return (APInt(2 * width, a) * APInt(2 * width, b)).extractBitsAsZExtValue(width, width);
  case Op::SMulHi:
    return (APInt(width, a).sext(2 * width) * APInt(width, b).sext(2 * width)).extractBitsAsZExtValue(width, width);
  case Op::UDiv: return divides ? Bits(a / b) : Bits();
  case Op::URem: return divides ? Bits(a % b) : Bits();
  case Op::SDiv: return dividesSigned ? Bits(signedA / signedB) : Bits();
  case Op::SRem: return dividesSigned ? Bits(signedA % signedB) : Bits();
  case Op::And: return a & b;
  case Op::Or: return a | b;
  case Op::Xor: return a ^ b;
  case Op::Shl: return b < width ? a << b : 0; // a longer shift is poison, so any result will do
  case Op::LShr: return b < width ? a >> b : 0;
  case Op::AShr: return b < width ? signedA >> b : 0;
  case Op::FShl: return rotation ? a << rotation | b >> (width - rotation) : a;
  case Op::FShr: return rotation ? b >> rotation | a << (width - rotation) : b;
  case Op::SMin: return std::min(signedA, signedB);
  case Op::SMax: return std::max(signedA, signedB);
  case Op::UMin: return std::min(a, b);
  case Op::UMax: return std::max(a, b);
  case Op::Abs: return signedA < 0 ? -a : a;
  case Op::CtPop: return std::popcount(a);
  case Op::Ctlz: return width - std::bit_width(a);
  case Op::Cttz: return a ? std::countr_zero(a) : width;
  case Op::Eq: return a == b;
  case Op::Ne: return a != b;
  case Op::Ult: return a < b;
  case Op::Ule: return a <= b;
  case Op::Slt: return signedA < signedB;
  case Op::Sle: return signedA <= signedB;
  case Op::Trunc:
  case Op::ZExt: return a;
  case Op::SExt:
  case Op::AnyExt: return signedA; // small negative numbers stay cheap to encode
  default: return {};
  }
}

Bits compareFloats(Op op, const APFloat& a, const APFloat& b) {
  const bool unordered = a.isNaN() || b.isNaN();
  switch (op) {
  case Op::FOeq: return a == b;
  case Op::FOne: return a < b || b < a;
  case Op::FOlt: return a < b;
  case Op::FOle: return a <= b;
  case Op::FOrd: return !unordered;
  case Op::FUeq: return unordered || a == b;
  case Op::FUne: return a != b;
  case Op::FUlt: return unordered || a < b;
  case Op::FUle: return unordered || a <= b;
  default: return unordered; // FUno
  }
}

/// Ldexp and the two halves of frexp. `power` is sign-extended.
Bits foldScaling(Op op, const APFloat& number, uint64_t power) {
  constexpr int64_t kFar = 1 << 16; // beyond the exponents of every format, and within an int
  if (!number.isNormal() && !number.isZero()) return {};
  int exponent = 0;
  const APFloat result =
      op == Op::Ldexp ? scalbn(number, static_cast<int>(std::clamp(static_cast<int64_t>(power), -kFar, kFar)), kNearest)
                      : frexp(number, exponent, kNearest);
  if (op == Op::FrexpExponent) return exponent;
  return result.isNormal() || number.isZero() ? toBits(result) : Bits();
}

Bits foldFloats(Op op, Type from, Type to, const std::array<uint64_t, 3>& bits) {
  const uint64_t sign = formatOf(from).sign();
  if (op == Op::FNeg) return bits[0] ^ sign;
  if (op == Op::FAbs) return bits[0] & ~sign;
  if (op == Op::CopySign) return (bits[0] & ~sign) | (bits[1] & sign);
  if (op == Op::IsFpClass) return (classOf(from, bits[0]) & bits[1]) != 0;
  if (op == Op::Powi) return {};
  if (op == Op::Ldexp || op == Op::FrexpFraction || op == Op::FrexpExponent)
    return foldScaling(op, toFloat(from, bits[0]), bits[1]);

  // Denormals are left to run time, where the function's mode decides what they mean.
  APFloat a = toFloat(from, bits[0]);
  const APFloat b = toFloat(from, bits[1]), c = toFloat(from, bits[2]);
  if (a.isDenormal() || b.isDenormal() || c.isDenormal()) return {};
  if (is(op, trait::Compare)) return compareFloats(op, a, b);
  if (a.isSignaling() || b.isSignaling()) return {};
  switch (op) {
  case Op::FAdd: a.add(b, kNearest); break;
  case Op::FSub: a.subtract(b, kNearest); break;
  case Op::FMul: a.multiply(b, kNearest); break;
  case Op::FDiv: a.divide(b, kNearest); break;
  case Op::Fma:
  case Op::FMulAdd: a.fusedMultiplyAdd(b, c, kNearest); break;
  case Op::Sqrt: a = toFloat(to, floatBits(to, std::sqrt(floatValue(from, bits[0])))); break;
  case Op::MinNum: a = llvm::minnum(a, b); break;
  case Op::MaxNum: a = llvm::maxnum(a, b); break;
  case Op::Floor: a.roundToIntegral(APFloat::rmTowardNegative); break;
  case Op::Ceil: a.roundToIntegral(APFloat::rmTowardPositive); break;
  case Op::RoundZero: a.roundToIntegral(APFloat::rmTowardZero); break;
  case Op::RoundEven: a.roundToIntegral(kNearest); break;
  case Op::Canonicalize: break;
  case Op::FpExt:
  case Op::FpTrunc: a = toFloat(to, floatBits(to, floatValue(from, bits[0]))); break;
  case Op::FpToSi:
  case Op::FpToUi:
  case Op::FpToSiSat:
  case Op::FpToUiSat: {
    llvm::APSInt whole(to.width(), op == Op::FpToUi || op == Op::FpToUiSat);
    bool exact = false;
    a.convertToInteger(whole, APFloat::rmTowardZero, &exact);
    return whole.getZExtValue();
  }
  default: return {};
  }
  return a.isDenormal() ? Bits() : toBits(a);
}

} // namespace

Value foldConstants(Function& function, const Inst& inst, Values operands) {
  if (isTargetsOwn(inst.op))
    return function.ownOperations ? function.ownOperations->foldConstants(function, inst, operands) : kNoValue;
  if (inst.op == Op::IsConstant && function.isConst(operands[0])) return function.constant(kI1, 1);
  if (operands.empty() || operands.size() > 3 || !inst.type.hasSmallNumbers()) return kNoValue;
  std::array<uint64_t, 3> bits{};
  for (unsigned i = 0; i < operands.size(); ++i) {
    const Inst& operand = function[operands[i]];
    // An undefined float may be taken for NaN. Front ends leave such lanes in vectors that have three in use.
    const bool isUndefined = operand.op == Op::Undef && operand.type.isFloat() && inst.op != Op::Freeze;
    if ((operand.op != Op::Const && !isUndefined) || !operand.type.hasSmallNumbers()) return kNoValue;
    bits[i] = isUndefined ? formatOf(operand.type).quietNaN() : operand.imm;
  }

  if (inst.op == Op::Ldexp) bits[1] = function.signedConst(operands[1]);
  const Type from = function.type(operands[0]);
  Bits result;
  if (inst.op == Op::SiToFp || inst.op == Op::UiToFp) {
    APFloat number(semanticsOf(inst.type));
    number.convertFromAPInt(APInt(from.width(), bits[0]), inst.op == Op::SiToFp, kNearest);
    result = toBits(number);
  } else if (from.isInt()) {
    result = foldIntegers(inst.op, from.width(), bits[0], bits[1], bits[2]);
  } else if (is(inst.op, trait::Lanewise)) {
    result = foldFloats(inst.op, from, inst.type, bits);
  }
  return result ? function.constant(inst.type, *result) : kNoValue;
}

} // namespace burin
