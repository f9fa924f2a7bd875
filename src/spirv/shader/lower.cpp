// The operations that OpenCL.std has and GLSL.std.450 lacks, or has only for 32 bits, or leaves undefined for operands
// that LLVM allows. Those that need none of SPIR-V's own instructions are mostly rules
// (rules/spirv/lower_shaders.rules).
#include "ir/fold.h"
#include "passes/rule_sets.h"
#include "spirv/emit.h"
#include "spirv/shader/passes.h"
#include "spirv/shader/target.h"

#include <llvm/ADT/STLExtras.h>

#include <cmath>
#include <numbers>

namespace burin::spirv::shader {
namespace {

Type bitsOf(Type type) { return type.withElement(Type::integer(type.width())); }

Value splat(Builder& b, Value scalar, Type like) {
  return b.construct(like.withElement(b.type(scalar)), llvm::SmallVector<Value, kMaxLanes>(like.lanes(), scalar));
}

Value withFloat(Builder& b, Op op, Value x, double number, Flags flags = 0) {
  return b.binary(op, x, b.floatConstant(b.type(x), number), flags);
}

Value isUnordered(Builder& b, Value x, Value y) {
  const auto isNan = [&](Value each) {
    return b.make(Op::SpvPure, b.type(each).withElement(kI1), {each}, 0, Opcode::IsNan);
  };
  const bool isNumber = b.function.isConst(y) && !std::isnan(floatValue(b.type(y).element(), b.function[y].imm));
  const Value first = isNan(x);
  return x == y || isNumber ? first : b.binary(Op::Or, first, isNan(y));
}

/// Vulkan counts and finds bits in words only. The count is a word too.
Value countInWords(Builder& b, Op op, Value x) {
  const unsigned width = b.type(x).width();
  const Type words = b.type(x).withElement(kI32);
  if (width == 64) {
    const Value low = countInWords(b, op, b.resize(x, words));
    const Value high = countInWords(b, op, b.resize(b.withConstant(Op::LShr, x, 32), words));
    if (op == Op::CtPop) return b.binary(Op::Add, low, high);
    const Value nearer = op == Op::Ctlz ? high : low, further = op == Op::Ctlz ? low : high;
    const Value isEmpty = b.withConstant(Op::Eq, nearer, 32); // so the zeros go on into the other word
    return b.select(isEmpty, b.withConstant(Op::Add, further, 32), nearer);
  }
  x = b.resize(x, words);
  if (op == Op::CtPop) return b.unary(op, x);
  // Both searches give -1 for zero, which makes the count the width.
  if (op == Op::Cttz) return b.withConstant(Op::UMin, glsl(b, Glsl::FindILsb, words, {x}), width);
  return b.binary(Op::Sub, b.constant(words, width - 1), glsl(b, Glsl::FindUMsb, words, {x}));
}

Value saturatedConversion(Builder& b, Value x, Type type, bool isSigned) {
  if (b.type(x).width() < 32) x = b.cast(Op::FpExt, x, type.withElement(kF32)); // a half cannot hold the limits
  const unsigned valueBits = isSigned ? type.width() - 1 : type.width();
  const double limit = std::ldexp(1.0, valueBits);
  Value result = b.cast(isSigned ? Op::FpToSi : Op::FpToUi, x, type);
  result = b.select(withFloat(b, Op::FOlt, x, limit), result, b.constant(type, lowMask(valueBits)));
  const Value isLow = withFloat(b, Op::FOle, x, isSigned ? -limit : 0);
  result = b.select(isLow, b.constant(type, isSigned ? ~lowMask(valueBits) : 0), result);
  return b.select(isUnordered(b, x, x), b.constant(type, 0), result);
}

/// GLSL's Ldexp is undefined past the range of exponents. Three exact factors reach from one end of it to the other.
Value scaleByPowerOfTwo(Builder& b, Value x, Value exponent) {
  const Type real = b.type(x);
  const int64_t bias = formatOf(real).bias();
  std::array<Value, 3> factors{};
  for (Value& factor : factors) {
    const Value step = b.withConstant(Op::SMin, b.withConstant(Op::SMax, exponent, 1 - bias), bias);
    const Value field = b.resize(b.withConstant(Op::Add, step, bias), bitsOf(real));
    factor = b.cast(Op::Bitcast, b.withConstant(Op::Shl, field, formatOf(real).fractionBits), real);
    exponent = b.binary(Op::Sub, exponent, step);
  }
  // The furthest step comes last, so that a denormal result is rounded only once.
  for (const Value factor : llvm::reverse(factors)) x = b.binary(Op::FMul, x, factor);
  return x;
}

/// Either half of frexp, from the bits. A denormal is first scaled up until it is normal.
Value splitFloat(Builder& b, const Inst& inst) {
  const Type real = b.type(inst.in[0]);
  const unsigned fraction = formatOf(real).fractionBits;
  const uint64_t exponents = formatOf(real).infinity(); // the mask of the exponent's field
  const auto fieldOf = [&](Value x) {
    return b.withConstant(Op::And, b.cast(Op::Bitcast, x, bitsOf(real)), exponents);
  };
  const Value isTiny = b.withConstant(Op::Eq, fieldOf(inst.in[0]), 0);
  const Value x = b.select(isTiny, withFloat(b, Op::FMul, inst.in[0], std::ldexp(1.0, fraction)), inst.in[0]);
  const Value field = fieldOf(x), isZero = b.withConstant(Op::Eq, field, 0);
  // Zeros, infinities and NaNs are their own fraction, with an exponent of 0. Other fractions lie in [0.5, 1).
  const Value isKept = b.binary(Op::Or, isZero, b.withConstant(Op::Eq, field, exponents));
  if (inst.op == Op::FrexpFraction) {
    const Value rest = b.withConstant(Op::And, b.cast(Op::Bitcast, x, bitsOf(real)), ~exponents);
    return b.select(isKept, x, b.cast(Op::Bitcast, b.withConstant(Op::Or, rest, formatOf(real).powerOfTwo(-1)), real));
  }
  const Value bias = b.select(isTiny, b.constant(inst.type, formatOf(real).bias() - 1 + fraction),
                              b.constant(inst.type, formatOf(real).bias() - 1));
  const Value exponent = b.binary(Op::Sub, b.resize(b.withConstant(Op::LShr, field, fraction), inst.type), bias);
  return b.select(isKept, b.constant(inst.type, 0), exponent);
}

/// GLSL's Pow is undefined for a negative base, and for a base of zero unless the exponent is positive. LLVM's is C's.
Value power(Builder& b, Value x, Value y) {
  const Type real = b.type(x);
  const Value magnitude = b.unary(Op::FAbs, x), one = b.floatConstant(real, 1);
  const Value zeroOrNaN = b.select(isUnordered(b, y, y), y, magnitude);
  const Value ofZero = b.select(withFloat(b, Op::FOlt, y, 0), b.floatConstant(real, INFINITY), zeroOrNaN);
  const Value isZero = withFloat(b, Op::FOeq, magnitude, 0);
  Value result = b.select(isZero, ofZero, glsl(b, Glsl::Pow, real, {magnitude, y}));
  const Value half = withFloat(b, Op::FMul, y, 0.5), isWhole = b.binary(Op::FOeq, b.unary(Op::Floor, y), y);
  const Value isOdd = b.binary(Op::And, isWhole, b.binary(Op::FOne, b.unary(Op::Floor, half), half));
  result = b.select(isOdd, b.binary(Op::CopySign, result, x), result);
  const Value hasRealPower = b.binary(Op::Or, isWhole, withFloat(b, Op::FOeq, x, -INFINITY));
  const Value ifNegative = b.select(hasRealPower, result, b.floatConstant(real, NAN));
  result = b.select(withFloat(b, Op::FOlt, x, 0), ifNegative, result);
  // 1 to any power is 1, and so is -1 to an infinite one.
  const Value isEndless = withFloat(b, Op::FOeq, b.unary(Op::FAbs, y), INFINITY);
  const Value isOne = b.binary(Op::FOeq, b.select(isEndless, magnitude, x), one);
  return b.select(b.binary(Op::Or, isOne, withFloat(b, Op::FOeq, y, 0)), one, result);
}

Value lower(Builder& b, const Inst& inst) {
  const Value x = inst.in[0], y = inst.in[1];
  switch (inst.op) {
  case Op::Freeze: // an OpUndef could differ between its uses
    return b.function.op(x) == Op::Undef ? b.constant(inst.type, 0) : x;
  case Op::CtPop: return inst.type.width() == 32 ? kNoValue : b.resize(countInWords(b, inst.op, x), inst.type);
  case Op::Ctlz:
  case Op::Cttz: return b.resize(countInWords(b, inst.op, x), inst.type);
  case Op::FDiv: // lavapipe takes 0 / y for +0 whatever y is, but keeps NaNs and signs in a product
    if (!b.function.isConst(x, 0) || inst.has(flag::NoNaN | flag::NoSignedZero)) return kNoValue;
    return b.binary(Op::FMul, x, b.binary(Op::FDiv, b.floatConstant(inst.type, 1), y));
  case Op::FUno: return isUnordered(b, x, y);
  case Op::FOrd: return b.withConstant(Op::Xor, isUnordered(b, x, y), 1);
  case Op::FpToSiSat:
  case Op::FpToUiSat: return saturatedConversion(b, x, inst.type, inst.op == Op::FpToSiSat);
  case Op::Ldexp: return scaleByPowerOfTwo(b, x, y);
  case Op::FrexpFraction:
  case Op::FrexpExponent: return splitFloat(b, inst);
  case Op::Exp10:
    return b.unary(Op::Exp2, withFloat(b, Op::FMul, x, std::numbers::ln10 / std::numbers::ln2, inst.flags));
  case Op::Log10:
    return withFloat(b, Op::FMul, b.unary(Op::Log2, x), std::numbers::ln2 / std::numbers::ln10, inst.flags);
  case Op::Pow:
  case Op::Powi:
    if (inst.type.element() == kF64) return kNoValue;                                       // for the writer to refuse
    if (inst.op == Op::Pow) return inst.has(flag::Approximate) ? kNoValue : power(b, x, y); // HLSL's pow is GLSL's
    return power(b, x, splat(b, b.cast(Op::SiToFp, y, inst.type.element()), inst.type));
  default: return kNoValue;
  }
}

} // namespace

void lowerOperations(Context& context, Function& function) {
  // What kernels lack too goes first, since its expansions use operations that only shaders lack.
  rewrite(context.module, function, lowerSpirvRules, [](Builder& b, Value /*old*/, const Inst& inst) {
    if (inst.op == Op::BitReverse && inst.type.width() == 32)
      return b.make(Op::SpvPure, inst.type, {inst.in[0]}, 0, Opcode::BitReverse);
    return lowerBfloats(b, inst);
  });
  rewrite(context.module, function, lowerVulkanRules,
          [](Builder& b, Value /*old*/, const Inst& inst) { return lower(b, inst); });
}

} // namespace burin::spirv::shader
