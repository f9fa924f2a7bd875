// The queries of ir/rule_vocabulary.def. `Cx` is the Builder or a target's selector.
#pragma once

#include "ir/builder.h"
#include "ir/float_classes.h"
#include "ir/fold.h"
#include "passes/division_magic.h"

#include <cmath>

namespace burin::query {

inline bool isPowerOfTwo(const Function& function, Value value, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 8;
  const Inst& inst = function[value];
  if (!inst.type.isInt() || inst.type.width() > 64 || depth > kMaxDepth) return false;
  const auto operand = [&](unsigned index) { return isPowerOfTwo(function, inst.in[index], depth + 1); };
  switch (inst.op) {
  case Op::Const: return std::has_single_bit(inst.imm);
  case Op::Shl: return function.isConst(inst.in[0], 1);
  case Op::ZExt: return operand(0);
  case Op::Select: return operand(1) && operand(2);
  default: return false;
  }
}

#define BURIN_QUERY(name, ...)                                                                                         \
  template <class Cx>                                                                                                  \
  uint64_t name([[maybe_unused]] Cx& cx, const Inst&, __VA_ARGS__)

BURIN_QUERY(width, Type type) { return type.isCompound() ? 0 : type.width(); }
BURIN_QUERY(lanes, Type type) { return type.lanes(); }
BURIN_QUERY(fractionBits, Type type) { return formatOf(type).fractionBits; }
BURIN_QUERY(bias, Type type) { return formatOf(type).bias(); }
BURIN_QUERY(twoTo, uint64_t exponent, Type type) { return formatOf(type).powerOfTwo(static_cast<int64_t>(exponent)); }
BURIN_QUERY(leastNormal, Type type) { return formatOf(type).leastNormal(); }
BURIN_QUERY(mask, uint64_t bits) { return lowMask(std::min<uint64_t>(bits, 64)); }
BURIN_QUERY(powerOfTwo, uint64_t number) { return std::has_single_bit(number); }
BURIN_QUERY(isLowMask, uint64_t number) { return number && (number & (number + 1)) == 0; }
BURIN_QUERY(log2, uint64_t number) { return std::bit_width(number | 1) - 1; }
BURIN_QUERY(popcount, uint64_t number) { return std::popcount(number); }
BURIN_QUERY(udivMagic, uint64_t divisor, uint64_t width) { return unsignedMagic(divisor, width).multiplier; }
BURIN_QUERY(udivShift, uint64_t divisor, uint64_t width) { return unsignedMagic(divisor, width).shift; }
BURIN_QUERY(udivAdds, uint64_t divisor, uint64_t width) { return unsignedMagic(divisor, width).adds; }
BURIN_QUERY(sdivMagic, uint64_t divisor, uint64_t width) { return signedMagic(divisor, width).multiplier; }
BURIN_QUERY(sdivShift, uint64_t divisor, uint64_t width) { return signedMagic(divisor, width).shift; }

template <class Cx>
int64_t signedValue(Cx& cx, const Inst&, Value constant) {
  return cx.function.signedConst(constant);
}

BURIN_QUERY(inverse, Value constant) {
  const Inst& leaf = cx.function[constant];
  return floatBits(leaf.type, 1 / floatValue(leaf.type, leaf.imm));
}

BURIN_QUERY(hasNormalInverse, Value constant) {
  const Inst& leaf = cx.function[constant];
  const uint64_t inverse = floatBits(leaf.type, 1 / floatValue(leaf.type, leaf.imm));
  return (classOf(leaf.type, leaf.imm) & classOf(leaf.type, inverse) & fcNormal) != 0;
}

BURIN_QUERY(halfTowardZero, Value constant) {
  return floatBitsTowardZero(kF16, floatValue(kF32, cx.function[constant].imm));
}

BURIN_QUERY(hasExactInverse, Value constant) {
  const Inst& leaf = cx.function[constant];
  const int limit = formatOf(leaf.type).bias() - 1; // 2 to this power and its inverse are both normal
  int exponent = 0;
  const double fraction = std::frexp(floatValue(leaf.type, leaf.imm), &exponent); // 2^n is 0.5 * 2^(n + 1)
  return std::abs(fraction) == 0.5 && std::abs(exponent - 1) <= limit;
}

BURIN_QUERY(knownZeros, Value value) { return cx.known(value).zeros; }
BURIN_QUERY(activeBits, Value value) { return cx.known(value).activeBits(cx.function.type(value).width()); }
BURIN_QUERY(signedBits, Value value) { return cx.function.type(value).width() - cx.known(value).signBits + 1; }
BURIN_QUERY(hasOneBit, Value value) { return isPowerOfTwo(cx.function, value); }
BURIN_QUERY(quiet, Value value) { return isQuiet(cx.function, value); }
BURIN_QUERY(classes, Value value) { return possibleClasses(cx.function, value); }
BURIN_QUERY(surelyNaN, Value value) { return !(possibleClasses(cx.function, value) & ~fcNan); }
BURIN_QUERY(notNaN, Value value) { return !(possibleClasses(cx.function, value) & fcNan); }
BURIN_QUERY(finite, Value value) { return !(possibleClasses(cx.function, value) & ~fcFinite); }
BURIN_QUERY(notTiny, Value value) { return !(possibleClasses(cx.function, value) & (fcZero | fcSubnormal)); }
BURIN_QUERY(fits, Value value, Type type) { return fitsFloat(cx.function, value, type); }

template <class Cx>
uint64_t strict(Cx& cx, const Inst&) {
  return cx.function.attributes.isStrict;
}

template <class Cx>
uint64_t ieeeMode(Cx& cx, const Inst&) {
  const std::string* mode = cx.function.attributes.find("amdgpu-ieee");
  return !mode || *mode != "false";
}

BURIN_QUERY(flushes, Type type) {
  const bool hasFloatsRange = formatOf(type).exponentBits == kFloatFormat.exponentBits; // f32 and bf16
  return hasFloatsRange ? cx.function.attributes.flushDenormals32 : cx.function.attributes.flushDenormals64;
}

BURIN_QUERY(isConstant, Value value) { return cx.function.isConst(value); }
BURIN_QUERY(singleUse, Value value) { return cx.hasOneUse(value); }

#undef BURIN_QUERY

} // namespace burin::query
