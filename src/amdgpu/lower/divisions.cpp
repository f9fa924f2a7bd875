#include "amdgpu/lower/divisions.h"

namespace burin::amdgpu {

Value ShortDivisions::divide(Builder& b, const Inst& inst) {
  const bool isSigned = inst.op == Op::SDiv || inst.op == Op::SRem;
  const bool wantsRemainder = inst.op == Op::URem || inst.op == Op::SRem;
  const Value dividend = inst.in[0], divisor = inst.in[1];
  if (latest_.join == b.block() && latest_.dividend == dividend && latest_.divisor == divisor &&
      latest_.isSigned == isSigned)
    return latest_.results[wantsRemainder];
  const KnownBits left = b.known(dividend), right = b.known(divisor);
  const bool neverFits = (left.ones | right.ones) >> 32;
  const bool rulesNarrowIt = left.activeBits(64) <= 32 && (!isSigned || right.activeBits(64) < 64);
  if (neverFits || rulesNarrowIt || is(b.function.op(divisor), trait::Constant)) return kNoValue;

  const auto high = [&](Value value) { return b.make(Op::AmdHigh, kI32, {value}); };
  const Value fits = b.withConstant(Op::Eq, b.binary(Op::Or, high(dividend), high(divisor)), 0);
  if (is(b.function.op(fits), trait::Constant)) return kNoValue;
  const BlockId narrow = b.addBlock(), wide = b.addBlock(), join = b.addBlock();
  b.branch(fits, narrow, wide);
  const auto both = [&](BlockId block, Type type, Op quotient, Op remainder) {
    b.setBlock(block);
    const Value x = b.resize(dividend, type), y = b.resize(divisor, type);
    const std::array results{b.resize(b.binary(quotient, x, y), kI64), b.resize(b.binary(remainder, x, y), kI64)};
    b.branch(join);
    return results;
  };
  const auto quick = both(narrow, kI32, Op::UDiv, Op::URem); // what fits is not negative
  const auto slow = both(wide, kI64, isSigned ? Op::SDiv : Op::UDiv, isSigned ? Op::SRem : Op::URem);
  b.setBlock(join);
  latest_ = {join, dividend, divisor, isSigned, {b.phi(kI64, {quick[0], slow[0]}), b.phi(kI64, {quick[1], slow[1]})}};
  return latest_.results[wantsRemainder];
}

} // namespace burin::amdgpu
