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

  // The product as x * (y + constant), with either factor for x.
  std::pair<std::pair<Value, Value>, Factor> readings[2];
  for (unsigned i = 0; i < 2; ++i) {
    const Inst& sum = f[inst.in[i]];
    // No flag is trusted: a product that is poison may do no harm until another is made from it.
    const auto setsClearBits = [&] { return !(f[sum.in[1]].imm & ~b.known(sum.in[0]).zeros); };
    const bool addsConstant =
        (sum.op == Op::Add || sum.op == Op::Or) && f.isConst(sum.in[1]) && (sum.op == Op::Add || setsClearBits());
    const Value x = inst.in[1 - i], y = addsConstant ? sum.in[0] : inst.in[i];
    readings[i] = {{x, y},
                   {.whole = inst.in[i], .constant = addsConstant ? f.signedConst(sum.in[1]) : 0, .block = b.block()}};
  }
  for (const auto& [key, factor] : readings) {
    const auto earlier = factors_.find(key);
    if (earlier == factors_.end() || earlier->second.block != b.block()) continue;
    const uint64_t distance = static_cast<uint64_t>(factor.constant) - earlier->second.constant;
    const bool isBelow = factor.constant < earlier->second.constant;
    const uint64_t times = isBelow ? -distance : distance;
    const bool isOneShift = std::has_single_bit(times) && times < uint64_t{1} << (kWidth - 1);
    if (!isOneShift) continue;
    const Value x = key.first;
    const Value product = b.binary(Op::Mul, x, earlier->second.whole); // numbering finds the earlier one
    return b.binary(isBelow ? Op::Sub : Op::Add, product, b.withConstant(Op::Shl, x, std::countr_zero(times)));
  }
  for (const auto& [key, factor] : readings) factors_[key] = factor;
  return kNoValue;
}

} // namespace burin::amdgpu
