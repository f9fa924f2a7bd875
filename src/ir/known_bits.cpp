#include "ir/known_bits.h"

#include "ir/own_operations.h"

#include <algorithm>

namespace burin {
namespace {

bool isTracked(Type type) { return type.isInt() && !type.isVector() && type.width() <= 64; }

KnownBits common(KnownBits a, KnownBits b) {
  return {a.zeros & b.zeros, a.ones & b.ones, std::min(a.signBits, b.signBits)};
}

KnownBits shifted(Op op, KnownBits a, KnownBits amount, unsigned width) {
  const uint64_t least = std::min<uint64_t>(amount.ones, width - 1);
  const int bits = static_cast<int>(least);
  if (amount.maximum(width) != amount.ones) {
    if (op == Op::Shl) return {lowMask(a.trailingZeros() + least)};
    return op == Op::LShr ? atMost(a.maximum(width) >> least) : withSignBits({}, a.signBits + bits);
  }
  if (op == Op::Shl) return withSignBits({a.zeros << least | lowMask(least), a.ones << least}, a.signBits - bits);
  if (op == Op::LShr) return {~(a.maximum(width) >> least), a.ones >> least};
  const auto shift = [&](uint64_t mask) { return static_cast<uint64_t>(signExtend(mask, width) >> least); };
  return withSignBits({shift(a.zeros), shift(a.ones)}, a.signBits + bits);
}

[[gnu::always_inline]] inline KnownBits transfer(const Function& function, const Inst& inst,
                                                 llvm::function_ref<KnownBits(Value)> known) {
  const unsigned width = inst.type.width();
  const auto a = [&] { return known(inst.in[0]); };
  const auto b = [&] { return known(inst.in[1]); };
  const auto sourceWidth = [&] { return function.type(inst.in[0]).width(); };
  switch (inst.op) {
  case Op::Add: return knownSum(a(), b());
  case Op::Sub: {
    KnownBits inverted = b();
    std::swap(inverted.zeros, inverted.ones);
    return knownSum(a(), inverted, true);
  }
  case Op::Mul: return knownProduct(a(), b(), width);
  case Op::UMulHi: return {~lowMask(std::max(a().activeBits(width) + b().activeBits(width), width) - width)};
  case Op::UDiv: return atMost(a().maximum(width) / std::max<uint64_t>(b().ones, 1));
  case Op::URem: return atMost(std::min(a().maximum(width), b().maximum(width) - 1));
  case Op::And:
  case Op::Or:
  case Op::Xor: {
    const KnownBits x = a(), y = b();
    const int64_t signBits = std::min(x.signBits, y.signBits);
    if (inst.op == Op::And) return {x.zeros | y.zeros, x.ones & y.ones, signBits};
    if (inst.op == Op::Or) return {x.zeros & y.zeros, x.ones | y.ones, signBits};
    return {(x.zeros & y.zeros) | (x.ones & y.ones), (x.zeros & y.ones) | (x.ones & y.zeros), signBits};
  }
  case Op::Shl:
  case Op::LShr:
  case Op::AShr: return shifted(inst.op, a(), b(), width);
  case Op::UMin: return atMost(std::min(a().maximum(width), b().maximum(width)));
  case Op::SMax: {
    KnownBits result = common(a(), b());
    result.zeros |= (a().zeros | b().zeros) & ~lowMask(width - 1);
    return result;
  }
  case Op::SMin:
  case Op::UMax: return common(a(), b());
  case Op::CtPop:
  case Op::Ctlz:
  case Op::Cttz: return atMost(width);
  case Op::Trunc: return withSignBits(a(), a().signBits - static_cast<int>(sourceWidth() - width));
  case Op::ZExt: return {a().zeros | ~lowMask(sourceWidth()), a().ones};
  case Op::SExt: {
    const auto extend = [&](uint64_t mask) { return static_cast<uint64_t>(signExtend(mask, sourceWidth())); };
    return withSignBits({extend(a().zeros), extend(a().ones)}, a().signBits + width - sourceWidth());
  }
  case Op::AnyExt: return {a().zeros, a().ones};
  case Op::Select: return common(b(), known(inst.in[2]));
  case Op::Phi: {
    KnownBits result{~uint64_t{0}, ~uint64_t{0}, 64};
    for (const Value operand : function.operands(inst)) result = common(result, known(operand));
    return inst.count ? result : KnownBits{};
  }
  case Op::Load: {
    const unsigned bits = inst.access().narrowBytes * 8;
    if (!bits) return {};
    return inst.access().signExtends ? withSignBits({}, width - bits + 1) : atMost(lowMask(bits));
  }
  default:
    return isTargetsOwn(inst.op) && function.ownOperations ? function.ownOperations->knownBits(function, inst, known)
                                                           : KnownBits{};
  }
}

/// Cuts the masks to the width, and counts known top bits as sign bits.
[[gnu::always_inline]] inline KnownBits settle(KnownBits known, unsigned width) {
  known.zeros &= lowMask(width);
  known.ones &= lowMask(width);
  const int top = std::max(std::countl_one(known.zeros << (64 - width)), std::countl_one(known.ones << (64 - width)));
  known.signBits = std::clamp<int64_t>(known.signBits, std::max(top, 1), width);
  return known;
}

} // namespace

uint64_t zerosOfCounter(const Function& function, Value phi, BlockId header) {
  const auto& preds = function.blocks[header].preds;
  if (preds.size() != 2 || !isTracked(function.type(phi))) return 0;
  const unsigned back = preds[0] < preds[1];
  const Value next = function.operand(phi, back);
  const Inst &start = function[function.operand(phi, !back)], &step = function[next];
  if (start.op != Op::Const || step.op != Op::Add || step.in[0] != phi || !function.isConst(step.in[1])) return 0;
  const uint64_t stride = function[step.in[1]].imm;
  uint64_t zeros = lowMask(std::countr_zero(start.imm | stride));

  // The test may end the loop's last block, or the one block before it.
  for (BlockId to = header, from = preds[back], steps = 0; steps < 2; ++steps) {
    const Block& block = function.blocks[from];
    const Inst& branch = function[block.terminator()];
    if (branch.op == Op::CondBr) {
      const Inst& test = function[branch.in[0]];
      if (!is(test.op, trait::Compare) || (test.in[0] != phi && test.in[0] != next) || !function.isConst(test.in[1]))
        break;
      const uint64_t limit = function[test.in[1]].imm, half = lowMask(step.type.width() - 1) / 2;
      if (limit > half || stride > half || start.imm > limit || !stride) break;
      const bool staysIfTrue = block.succs[0] == to,
                 arrives = (limit - start.imm) % stride == 0 && (test.in[0] == phi || limit > start.imm);
      const bool isBelow = (staysIfTrue && (test.op == Op::Ult || test.op == Op::Slt)) ||
                           (arrives && test.op == (staysIfTrue ? Op::Ne : Op::Eq));
      if (isBelow) zeros |= atMost(std::max(start.imm, limit + (test.in[0] == phi ? stride : 0) - (limit > 0))).zeros;
      break;
    }
    if (block.preds.size() != 1) break;
    to = std::exchange(from, block.preds[0]);
  }
  return zeros & lowMask(step.type.width());
}

KnownBits knownBitsOfLeaf(const Inst& leaf) {
  if (leaf.op != Op::Const || !isTracked(leaf.type)) return {};
  const unsigned width = leaf.type.width();
  const int64_t number = signExtend(leaf.imm, width);
  const unsigned signBits = std::countl_zero(static_cast<uint64_t>(number < 0 ? ~number : number)) - (64 - width);
  return {~leaf.imm & lowMask(width), leaf.imm, signBits};
}

KnownBits computeKnownBits(const Function& function, const Inst& inst, llvm::function_ref<KnownBits(Value)> known,
                           uint64_t zeros) {
  if (!isTracked(inst.type)) return {};
  KnownBits result = transfer(function, inst, known);
  result.zeros |= zeros;
  return settle(result, inst.type.width());
}

std::vector<KnownBits> computeKnownBits(const Function& function) {
  std::vector<KnownBits> known(function.size());
  const auto lookUp = [&](Value value) {
    return function.isConst(value) ? knownBitsOfLeaf(function[value]) : known[value];
  };
  for (BlockId block = 0; block < function.blocks.size(); ++block) {
    for (const Value value : function.blocks[block].insts) {
      known[value] = computeKnownBits(function, function[value], lookUp,
                                      function.op(value) == Op::Phi ? zerosOfCounter(function, value, block) : 0);
      for (const Value operand : function.operands(value)) known[operand] = lookUp(operand);
    }
  }
  return known;
}

} // namespace burin
