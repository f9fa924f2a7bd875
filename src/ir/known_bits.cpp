#include "ir/known_bits.h"

#include "ir/own_operations.h"

#include <algorithm>

namespace burin {
namespace {

/// What holds of a value that is one of the two.
KnownBits common(KnownBits a, KnownBits b) {
  return {a.zeros & b.zeros, a.ones & b.ones, std::min(a.signBits, b.signBits)};
}

KnownBits shifted(Op op, KnownBits a, KnownBits amount, unsigned width) {
  const uint64_t least = std::min<uint64_t>(amount.ones, width - 1);
  const int bits = static_cast<int>(least);
  if (amount.maximum(width) != amount.ones) { // the amount varies, and only its least value is known
    if (op == Op::Shl) return {lowMask(a.trailingZeros() + least)};
    return op == Op::LShr ? atMost(a.maximum(width) >> least) : withSignBits({}, a.signBits + bits);
  }
  if (op == Op::Shl) return withSignBits({a.zeros << least | lowMask(least), a.ones << least}, a.signBits - bits);
  if (op == Op::LShr) return {~(a.maximum(width) >> least), a.ones >> least};
  const auto shift = [&](uint64_t mask) { return static_cast<uint64_t>(signExtend(mask, width) >> least); };
  return withSignBits({shift(a.zeros), shift(a.ones)}, a.signBits + bits);
}

/// From those of the operands. The result wants `settle`.
[[gnu::always_inline]] inline KnownBits transfer(const Function& function, const Inst& inst,
                                                 llvm::function_ref<KnownBits(Value)> known) {
  const unsigned width = inst.type.width();
  const auto a = [&] { return known(inst.in[0]); };
  const auto b = [&] { return known(inst.in[1]); };
  const auto sourceWidth = [&] { return function.type(inst.in[0]).width(); };
  switch (inst.op) {
  case Op::Add: return knownSum(a(), b());
  case Op::Sub: { // a - b is a + ~b + 1
    KnownBits inverted = b();
    std::swap(inverted.zeros, inverted.ones);
    return knownSum(a(), inverted, true);
  }
  case Op::Mul: return knownProduct(a(), b(), width);
  case Op::UMulHi: {
    const unsigned productBits = a().activeBits(width) + b().activeBits(width);
    return {~lowMask(std::max(productBits, width) - width)};
  }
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
    result.zeros |= (a().zeros | b().zeros) & ~lowMask(width - 1); // not negative if either is not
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
    KnownBits result{~uint64_t{0}, ~uint64_t{0}, 64}; // `common` of this and any other is the other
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

/// A phi that starts at a constant, and to which each round of its loop adds a constant.
struct Counter {
  Value phi, next; // `next` is the sum
  uint64_t start, stride;
};

/// The high bits that stay 0 if the loop goes round only where `test` gives `repeatsIf`.
uint64_t zerosByTest(const Function& function, const Counter& counter, const Inst& test, bool repeatsIf) {
  const auto [phi, next, start, stride] = counter;
  if (!is(test.op, trait::Compare) || (test.in[0] != phi && test.in[0] != next) || !function.isConst(test.in[1]))
    return 0;
  const uint64_t limit = function[test.in[1]].imm;
  const uint64_t safe = lowMask(function.type(next).width() - 1) / 2; // a sum of two such is not negative
  if (limit > safe || stride > safe || start > limit || !stride) return 0;
  const bool testsPhi = test.in[0] == phi;
  const bool hitsLimit = (limit - start) % stride == 0 && (testsPhi || limit > start);
  const bool repeatsWhileLess = repeatsIf && (test.op == Op::Ult || test.op == Op::Slt);
  const bool repeatsUntilEqual = test.op == (repeatsIf ? Op::Ne : Op::Eq);
  if (!repeatsWhileLess && !(repeatsUntilEqual && hitsLimit)) return 0;
  // What passes the test is below the limit. If that is the phi, one more step follows.
  const uint64_t greatestPassing = limit > 0 ? limit - 1 : 0;
  return atMost(std::max(start, greatestPassing + (testsPhi ? stride : 0))).zeros;
}

} // namespace

uint64_t zerosOfCounter(const Function& function, Value phi, BlockId header) {
  const auto& preds = function.blocks[header].preds;
  if (preds.size() != 2 || !function.type(phi).isSmallScalarInt()) return 0;
  const auto [entryEdge, backEdge] = edgesOf(function.blocks[header]);
  const Value next = function.operand(phi, backEdge);
  const Inst &start = function[function.operand(phi, entryEdge)], &step = function[next];
  if (start.op != Op::Const || step.op != Op::Add || step.in[0] != phi || !function.isConst(step.in[1])) return 0;
  const Counter counter{phi, next, start.imm, function[step.in[1]].imm};
  uint64_t zeros = lowMask(std::countr_zero(counter.start | counter.stride));

  // The test may end the loop's last block, or the one block before it.
  for (BlockId to = header, from = preds[backEdge], steps = 0; steps < 2; ++steps) {
    const Block& block = function.blocks[from];
    if (const Inst& branch = function[block.terminator()]; branch.op == Op::CondBr) {
      zeros |= zerosByTest(function, counter, function[branch.in[0]], block.succs[0] == to);
      break;
    }
    if (block.preds.size() != 1) break;
    to = std::exchange(from, block.preds[0]);
  }
  return zeros & lowMask(step.type.width());
}

KnownBits knownBitsOfLeaf(const Inst& leaf) {
  if (leaf.op != Op::Const || !leaf.type.isSmallScalarInt()) return {};
  const unsigned width = leaf.type.width();
  const int64_t number = signExtend(leaf.imm, width);
  const unsigned signBits = std::countl_zero(static_cast<uint64_t>(number < 0 ? ~number : number)) - (64 - width);
  return {~leaf.imm & lowMask(width), leaf.imm, signBits};
}

KnownBits computeKnownBits(const Function& function, const Inst& inst, llvm::function_ref<KnownBits(Value)> known,
                           uint64_t zeros) {
  if (!inst.type.isSmallScalarInt()) return {};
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
      // Constants stand in no block, so they get their entries where they are used.
      for (const Value operand : function.operands(value)) known[operand] = lookUp(operand);
    }
  }
  return known;
}

} // namespace burin
