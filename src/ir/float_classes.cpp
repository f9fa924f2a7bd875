#include "ir/float_classes.h"

#include "ir/float_format.h"
#include "ir/own_operations.h"

#include <algorithm>

namespace burin {
namespace {

/// How many operations deep a question goes, and how many operands of a phi it follows.
constexpr unsigned kMaxDepth = 4, kMaxOperands = 4;

FloatClasses negated(FloatClasses classes) {
  FloatClasses result = classes & fcNan;
  for (const FloatClasses size : {fcInf, fcNormal, fcSubnormal, fcZero}) {
    if (classes & size & fcPositive) result |= size & fcNegative;
    if (classes & size & fcNegative) result |= size & fcPositive;
  }
  return result;
}

FloatClasses withEitherSign(FloatClasses classes) { return classes | negated(classes); }

FloatClasses ofInteger(const Function& function, const Inst& conversion) {
  const unsigned width = function.type(conversion.in[0]).width();
  // A half ends below 2^16, and a float or a bfloat below 2^128. A double is taken to end there too, which is safe.
  const bool overflows = width >= (conversion.type.element() == kF16 ? 16 : 128);
  const FloatClasses sizes = overflows ? fcNormal | fcInf : fcNormal;
  return fcPosZero | (conversion.op == Op::UiToFp ? sizes & fcPositive : sizes);
}

/// After FpExt: a denormal may be flushed or become normal, and a NaN is quiet.
FloatClasses widened(FloatClasses classes) {
  if (classes & fcPosSubnormal) classes |= fcPosFinite;
  if (classes & fcNegSubnormal) classes |= fcNegFinite;
  return classes & fcNan ? (classes & ~fcSNan) | fcQNan : classes;
}

FloatClasses byOperation(const Function& function, const Inst& inst, unsigned depth) {
  const auto operand = [&](unsigned index) { return possibleClasses(function, inst.in[index], depth + 1); };
  switch (inst.op) {
  case Op::Const: return classOf(inst.type, inst.imm);
  case Op::SiToFp:
  case Op::UiToFp: return ofInteger(function, inst);
  case Op::FNeg: return negated(operand(0));
  case Op::FAbs: return withEitherSign(operand(0)) & ~fcNegative;
  case Op::CopySign: return withEitherSign(operand(0));
  case Op::Select: return operand(1) | operand(2);
  case Op::FpExt: return widened(operand(0));
  case Op::Sqrt: return fcNan | fcZero | fcPositive;
  case Op::Exp:
  case Op::Exp2:
  case Op::Exp10: return fcNan | fcPositive;
  case Op::FMul: return inst.in[0] == inst.in[1] ? fcNan | fcPositive : fcAllFlags;
  default: return isTargetsOwn(inst.op) && function.ownOperations ? function.ownOperations->classes(inst) : fcAllFlags;
  }
}

} // namespace

FloatClasses classOf(Type type, uint64_t bits) {
  const FloatFormat format = formatOf(type);
  const uint64_t magnitude = bits & (format.sign() - 1);
  if (magnitude > format.infinity()) return magnitude >= format.quietNaN() ? fcQNan : fcSNan;
  const FloatClasses ofEitherSign = magnitude == format.infinity()      ? fcInf
                                    : magnitude >= format.leastNormal() ? fcNormal
                                    : magnitude                         ? fcSubnormal
                                                                        : fcZero;
  return ofEitherSign & (magnitude == bits ? fcPositive : fcNegative);
}

FloatClasses possibleClasses(const Function& function, Value value, unsigned depth) {
  const Inst& inst = function[value];
  FloatClasses classes = depth < kMaxDepth ? byOperation(function, inst, depth) : fcAllFlags;
  if (inst.has(flag::NoNaN)) classes &= ~fcNan;
  if (inst.has(flag::NoInf)) classes &= ~fcInf;
  if (inst.has(flag::NoSignedZero) && classes & fcZero) classes |= fcZero;
  return classes;
}

bool isQuiet(const Function& function, Value value, unsigned depth) {
  const Inst& inst = function[value];
  const auto areQuiet = [&](Values operands) {
    const auto isQuietOperand = [&](Value operand) { return isQuiet(function, operand, depth + 1); };
    return depth < kMaxDepth && operands.size() <= kMaxOperands && std::ranges::all_of(operands, isQuietOperand);
  };
  if (inst.has(flag::NoNaN)) return true;
  const Values operands = function.operands(inst);
  switch (inst.op) {
  case Op::Const: return !(classOf(inst.type, inst.imm) & fcNan);
  case Op::FNeg:
  case Op::FAbs:
  case Op::CopySign:
  case Op::Freeze: return areQuiet(operands.first(1));
  case Op::Select: return areQuiet(operands.subspan(1));
  case Op::Phi: return areQuiet(operands);
  default: break;
  }
  if (isTargetsOwn(inst.op)) {
    if (!function.ownOperations) return false;
    if (function.ownOperations->handsOnOperand(inst.op)) return areQuiet(operands);
  }
  // Arithmetic makes a NaN quiet. It has a float result in ops.def, where loads, calls and bitcasts have any type.
  const char result = info(inst.op).signature[0];
  return result == 'F' || result == 'f';
}

bool fitsFloat(const Function& function, Value value, Type shorter) {
  const Inst& inst = function[value];
  if (inst.op == Op::FpExt) return function.type(inst.in[0]) == shorter;
  if (inst.op != Op::Const) return false;
  const double number = floatValue(inst.type, inst.imm);
  const uint64_t bits = floatBits(shorter, number);
  return floatValue(shorter, bits) == number && !(classOf(shorter, bits) & fcSubnormal);
}

} // namespace burin
