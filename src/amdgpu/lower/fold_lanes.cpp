#include "amdgpu/lower/fold_lanes.h"

namespace burin::amdgpu {
namespace {

struct Predicate {
  Op op;
  bool swapped = false;
};

// By LLVM's numbers. The float ones lie between "never" and "always".
constexpr unsigned kFirstFloatPredicate = 1, kAlways = 15, kFirstIntegerPredicate = 32;
constexpr Predicate kFloatPredicates[] = {
    {Op::FOeq}, {Op::FOlt, true}, {Op::FOle, true}, {Op::FOlt},       {Op::FOle}, {Op::FOne}, {Op::FOrd},
    {Op::FUno}, {Op::FUeq},       {Op::FUlt, true}, {Op::FUle, true}, {Op::FUlt}, {Op::FUle}, {Op::FUne}};
constexpr Predicate kIntegerPredicates[] = {{Op::Eq},  {Op::Ne},        {Op::Ult, true}, {Op::Ule, true}, {Op::Ult},
                                            {Op::Ule}, {Op::Slt, true}, {Op::Sle, true}, {Op::Slt},       {Op::Sle}};

Value ballot(Builder& b, Type type, Value condition) {
  return b.function.isConst(condition, 0) ? b.constant(type, 0) : b.make(Op::AmdBallot, type, {condition});
}

} // namespace

Value foldLaneOperation(Builder& b, const Inst& inst, unsigned waveSize) {
  const Function& f = b.function;
  const auto readLane = [&](Value data, uint64_t lane) {
    return b.make(Op::AmdReadLane, inst.type, {data, b.constant(kI32, lane % waveSize)});
  };
  switch (inst.op) {
  case Op::AmdMbcntHi: return waveSize == 32 ? inst.in[1] : kNoValue;
  case Op::AmdBallot: return f.isConst(inst.in[0], 0) ? b.constant(inst.type, 0) : kNoValue;
  case Op::AmdReadLane: {
    const Inst lane = f[inst.in[1]];
    if (lane.op == Op::Const && lane.imm >= waveSize) return readLane(inst.in[0], lane.imm);
    const bool onlyMasks = lane.op == Op::And && f.isConst(lane.in[1]) && f[lane.in[1]].imm % waveSize == waveSize - 1;
    return onlyMasks ? b.make(inst.op, inst.type, {inst.in[0], lane.in[0]}) : kNoValue;
  }
  case Op::AmdBpermute: // in a wave of 64 it stays within each half
    return waveSize == 32 && f.isConst(inst.in[0]) ? readLane(inst.in[1], f[inst.in[0]].imm / 4) : kNoValue;
  default: return kNoValue;
  }
}

Value lowerWaveCompare(Builder& b, Value call) {
  const Inst inst = b.function[call];
  const std::string& name = b.module.functions[inst.imm].name;
  const bool isFloat = name.starts_with("llvm.amdgcn.fcmp.");
  if (!isFloat && !name.starts_with("llvm.amdgcn.icmp.")) return kNoValue;
  const Type compared = b.type(inst.in[0]);
  if (compared.isVector() || compared.width() > 64 || compared.isBool()) return kNoValue;

  const uint64_t number = b.function[inst.in[2]].imm;
  if (isFloat && (number == 0 || number == kAlways)) return ballot(b, inst.type, b.constant(kI1, number != 0));
  const std::span<const Predicate> predicates =
      isFloat ? std::span<const Predicate>(kFloatPredicates) : kIntegerPredicates;
  const uint64_t row = number - (isFloat ? kFirstFloatPredicate : kFirstIntegerPredicate);
  if (row >= predicates.size()) return kNoValue;
  const auto [op, swapped] = predicates[row];
  return ballot(b, inst.type, b.binary(op, inst.in[swapped], inst.in[!swapped]));
}

} // namespace burin::amdgpu
