#include "ir/fold.h"

#include "ir/float_classes.h"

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

const llvm::fltSemantics& semantics(Type type) {
  if (type.kind() == TypeKind::BFloat) return APFloat::BFloat();
  return type.width() == 16 ? APFloat::IEEEhalf() : type.width() == 32 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
}

APFloat toFloat(Type type, uint64_t bits) { return {semantics(type), APInt(type.width(), bits)}; }
uint64_t toBits(const APFloat& number) { return number.bitcastToAPInt().getZExtValue(); }

APFloat converted(APFloat number, Type to, llvm::RoundingMode mode = kNearest) {
  bool inexact = false;
  number.convert(semantics(to), mode, &inexact);
  return number;
}

Bits foldIntegers(Op op, unsigned width, uint64_t a, uint64_t b, uint64_t c) {
  const int64_t signedA = signExtend(a, width), signedB = signExtend(b, width);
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
  case Op::Shl: return b < width ? a << b : 0;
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
  case Op::AmdPack: return a | b << 32;
  case Op::AmdHigh: return a >> 32;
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
  default: return unordered;
  }
}

/// 53 bits of 2/pi, from where they begin to matter to the sine of `number`, and `segment` times 53 further on.
Bits foldTrigPreop(uint64_t number, uint64_t segment, bool flushes) {
  static constexpr uint64_t kFraction[] = {
      0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
      0x6492eea09d1921c,  0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
      0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
      0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};
  constexpr int kBits = 53, kInfinite = 2047, kFirstShifted = 1077, kFirstScaled = 1968, kScale = 128, kEnd = 1120;
  const auto exponent = static_cast<int>(number >> 52 & kInfinite);
  const int skipped = kBits * static_cast<int>(segment % 32) + std::max(0, exponent - kFirstShifted);
  if (toFloat(kF64, number).isNaN()) return {};
  if (skipped >= kEnd) return 0;
  const APInt window = APInt(64, kFraction[skipped / 64]).concat(APInt(64, kFraction[skipped / 64 + 1]));
  const APFloat digits(static_cast<double>(window.extractBitsAsZExtValue(kBits, 128 - kBits - skipped % 64)));
  const APFloat result = scalbn(digits, (exponent >= kFirstScaled ? kScale : 0) - kBits - skipped, kNearest);
  return result.isNormal() || !flushes ? toBits(result) : Bits();
}

/// `power` is sign-extended.
Bits foldScaling(Op op, const APFloat& number, uint64_t power) {
  constexpr int64_t kFar = 1 << 16;
  if (!number.isNormal() && !number.isZero()) return {};
  int exponent = 0;
  const APFloat result =
      op == Op::Ldexp ? scalbn(number, static_cast<int>(std::clamp(static_cast<int64_t>(power), -kFar, kFar)), kNearest)
                      : frexp(number, exponent, kNearest);
  if (op == Op::FrexpExponent) return exponent;
  return result.isNormal() || number.isZero() ? toBits(result) : Bits();
}

Bits foldFloats(Op op, Type from, Type to, const std::array<uint64_t, 3>& bits) {
  const uint64_t sign = uint64_t{1} << (from.width() - 1);
  if (op == Op::FNeg) return bits[0] ^ sign;
  if (op == Op::FAbs) return bits[0] & ~sign;
  if (op == Op::CopySign) return (bits[0] & ~sign) | (bits[1] & sign);
  if (op == Op::IsFpClass) return (classOf(from, bits[0]) & bits[1]) != 0;
  if (op == Op::Powi || op == Op::AmdClass) return {};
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
  case Op::Sqrt: a = converted(APFloat(std::sqrt(floatValue(from, bits[0]))), to); break;
  case Op::AmdFMin:
  case Op::MinNum: a = llvm::minnum(a, b); break;
  case Op::AmdFMax:
  case Op::MaxNum: a = llvm::maxnum(a, b); break;
  case Op::Floor: a.roundToIntegral(APFloat::rmTowardNegative); break;
  case Op::Ceil: a.roundToIntegral(APFloat::rmTowardPositive); break;
  case Op::RoundZero: a.roundToIntegral(APFloat::rmTowardZero); break;
  case Op::RoundEven: a.roundToIntegral(kNearest); break;
  case Op::Canonicalize: break;
  case Op::FpExt:
  case Op::FpTrunc: a = converted(a, to); break;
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

uint64_t floatBits(Type type, double number) { return toBits(converted(APFloat(number), type)); }
uint64_t floatBitsTowardZero(Type type, double number) {
  return toBits(converted(APFloat(number), type, APFloat::rmTowardZero));
}
double floatValue(Type type, uint64_t bits) { return converted(toFloat(type, bits), kF64).convertToDouble(); }

Value foldConstants(Function& function, const Inst& inst, Values operands) {
  const auto isNumber = [](Type type) { return (type.isInt() || type.isFloat()) && type.width() <= 64; };
  if (inst.op == Op::IsConstant && function.isConst(operands[0])) return function.constant(kI1, 1);
  if (operands.empty() || operands.size() > 3 || !isNumber(inst.type)) return kNoValue;
  std::array<uint64_t, 3> bits{};
  for (unsigned i = 0; i < operands.size(); ++i) {
    const Inst& operand = function[operands[i]];
    // An undefined float may be taken for NaN. Front ends leave such lanes in vectors that have three in use.
    const bool isUndefined = operand.op == Op::Undef && operand.type.isFloat() && inst.op != Op::Freeze;
    if ((operand.op != Op::Const && !isUndefined) || !isNumber(operand.type)) return kNoValue;
    bits[i] = isUndefined ? toBits(APFloat::getQNaN(semantics(operand.type))) : operand.imm;
  }

  if (inst.op == Op::Ldexp) bits[1] = function.signedConst(operands[1]);
  const Type from = function.type(operands[0]);
  Bits result;
  if (inst.op == Op::SiToFp || inst.op == Op::UiToFp) {
    APFloat number(semantics(inst.type));
    number.convertFromAPInt(APInt(from.width(), bits[0]), inst.op == Op::SiToFp, kNearest);
    result = toBits(number);
  } else if (inst.op == Op::AmdTrigPreop && from == kF64) {
    if (!function.attributes.isStrict) result = foldTrigPreop(bits[0], bits[1], function.attributes.flushDenormals64);
  } else if (inst.op == Op::AmdSqrt && from == kF16) { // the one root that the instruction rounds correctly
    result = foldFloats(Op::Sqrt, from, from, bits);
  } else if (from.isInt()) {
    result = foldIntegers(inst.op, from.width(), bits[0], bits[1], bits[2]);
  } else if (is(inst.op, trait::Lanewise) || inst.op == Op::AmdFMin || inst.op == Op::AmdFMax) {
    result = foldFloats(inst.op, from, inst.type, bits);
  }
  return result ? function.constant(inst.type, *result) : kNoValue;
}

} // namespace burin
