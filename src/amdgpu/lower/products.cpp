#include "amdgpu/lower/products.h"

#include <algorithm>

namespace burin::amdgpu {

Value NeighbouringProducts::multiply(Builder& b, const Inst& inst) {
  constexpr unsigned kWidth = 32, kShortBits = 24; // short factors have an instruction of full speed
  const Function& f = b.function;
  const auto isShort = [&](Value factor) {
    return b.known(factor).activeBits(kWidth) <= kShortBits || b.known(factor).signBits > kWidth - kShortBits;
  };
  if (f.isConst(inst.in[0]) || f.isConst(inst.in[1]) || (isShort(inst.in[0]) && isShort(inst.in[1]))) return kNoValue;

  std::pair<std::pair<Value, Value>, Factor> readings[2];
  for (unsigned i = 0; i < 2; ++i) {
    const Inst& sum = f[inst.in[i]];
    // No flag is trusted: a product that is poison may do no harm until another is made from it.
    const bool addsConstant = (sum.op == Op::Add || sum.op == Op::Or) && f.isConst(sum.in[1]) &&
                              (sum.op == Op::Add || !(f[sum.in[1]].imm & ~b.known(sum.in[0]).zeros));
    readings[i] = {{inst.in[1 - i], addsConstant ? sum.in[0] : inst.in[i]},
                   {inst.in[i], addsConstant ? f.signedConst(sum.in[1]) : 0, b.block()}};
  }
  for (const auto& [key, factor] : readings) {
    const auto earlier = factors_.find(key);
    if (earlier == factors_.end() || earlier->second.block != b.block()) continue;
    const uint64_t distance = static_cast<uint64_t>(factor.constant) - earlier->second.constant;
    const bool isBelow = factor.constant < earlier->second.constant;
    const uint64_t times = isBelow ? -distance : distance;
    if (!std::has_single_bit(times) || times >> (kWidth - 1)) continue;
    const Value product = b.binary(Op::Mul, key.first, earlier->second.whole);
    return b.binary(isBelow ? Op::Sub : Op::Add, product, b.withConstant(Op::Shl, key.first, std::countr_zero(times)));
  }
  for (const auto& [key, factor] : readings) factors_[key] = factor;
  return kNoValue;
}

} // namespace burin::amdgpu
