// The queries of ir/rule_vocabulary.def. `Cx` is the Builder or a target's selector.
#pragma once

#include "ir/builder.h"
#include "ir/fold.h"
#include "passes/division_magic.h"

#include <cmath>

namespace burin::query {

#define BURIN_QUERY(name, ...)                                                                                         \
  template <class Cx>                                                                                                  \
  uint64_t name([[maybe_unused]] Cx& cx, const Inst&, __VA_ARGS__)

BURIN_QUERY(width, Type type) { return type.isCompound() ? 0 : type.width(); }
BURIN_QUERY(lanes, Type type) { return type.lanes(); }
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

BURIN_QUERY(hasExactInverse, Value constant) {
  const Inst& leaf = cx.function[constant];
  const int limit = leaf.type.element() == kF16 ? 14 : leaf.type.width() == 64 ? 1022 : 126;
  int exponent = 0;
  return std::abs(std::frexp(floatValue(leaf.type, leaf.imm), &exponent)) == 0.5 && std::abs(exponent - 1) <= limit;
}

BURIN_QUERY(knownZeros, Value value) { return cx.known(value).zeros; }
BURIN_QUERY(activeBits, Value value) { return cx.known(value).activeBits(cx.function.type(value).width()); }
BURIN_QUERY(signedBits, Value value) { return cx.function.type(value).width() - cx.known(value).signBits + 1; }
BURIN_QUERY(quiet, Value value) { return isQuiet(cx.function, value); }
BURIN_QUERY(notNaN, Value value) {
  const Inst& inst = cx.function[value];
  if (inst.op == Op::Const) return !std::isnan(floatValue(inst.type, inst.imm));
  return inst.op == Op::SiToFp || inst.op == Op::UiToFp || (inst.has(flag::NoNaN) && is(inst.op, trait::Lanewise));
}
BURIN_QUERY(fitsHalf, Value constant) {
  const double size = std::abs(floatValue(kF32, cx.function[constant].imm));
  return size == 0 || (size >= 0x1p-14 && size < 0x1p16 && floatValue(kF16, floatBits(kF16, size)) == size);
}
BURIN_QUERY(flushes, Type type) {
  return type.width() == 32 ? cx.function.attributes.flushDenormals32 : cx.function.attributes.flushDenormals64;
}

BURIN_QUERY(isConstant, Value value) { return cx.function.isConst(value); }
BURIN_QUERY(singleUse, Value value) { return cx.hasOneUse(value); }

#undef BURIN_QUERY

} // namespace burin::query
