#include "ir/known_bits.h"

#include "ir/fold.h"

#include <algorithm>
#include <cmath>

namespace burin {
namespace {

constexpr uint32_t kMaxGroupSize = 1024;

bool isTracked(Type type) { return type.isInt() && !type.isVector() && type.width() <= 64; }

KnownBits atMost(uint64_t maximum) { return {~lowMask(std::bit_width(maximum))}; }
KnownBits withSignBits(KnownBits known, int64_t count) {
  known.signBits = std::max<int64_t>(count, 1);
  return known;
}
KnownBits common(KnownBits a, KnownBits b) {
  return {a.zeros & b.zeros, a.ones & b.ones, std::min(a.signBits, b.signBits)};
}

/// A bit of a sum is known where both addends' are, and the least and the greatest sum carry alike.
KnownBits sum(KnownBits a, KnownBits b, bool carry) {
  const uint64_t greatest = ~a.zeros + ~b.zeros + carry, least = a.ones + b.ones + carry;
  const uint64_t carryKnown = ~(greatest ^ a.zeros ^ b.zeros) | (least ^ a.ones ^ b.ones);
  const uint64_t known = (a.zeros | a.ones) & (b.zeros | b.ones) & carryKnown;
  return withSignBits({~greatest & known, least & known}, std::min(a.signBits, b.signBits) - 1);
}

KnownBits product(KnownBits a, KnownBits b, unsigned width) {
  uint64_t greatest = 0;
  KnownBits known;
  if (!__builtin_mul_overflow(a.maximum(width), b.maximum(width), &greatest)) known = atMost(greatest);
  known.zeros |= lowMask(a.trailingZeros() + b.trailingZeros());
  return withSignBits(known, a.signBits + b.signBits - static_cast<int>(width) - 1);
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

/// Of the sum of the absolute differences between the parts of two words.
KnownBits gaps(KnownBits a, KnownBits b, unsigned partBits) {
  uint64_t greatest = 0;
  for (unsigned at = 0; at < 32; at += partBits) greatest += ~(a.zeros & b.zeros) >> at & lowMask(partBits);
  return atMost(greatest);
}

/// Any other function runs in the groups of the kernel that calls it, whatever it states.
KnownBits workItemId(const Function& function, unsigned axis) {
  if (!function.attributes.isKernel) return atMost(kMaxGroupSize - 1);
  const uint32_t required = function.attributes.requiredGroupSize[axis];
  return atMost(std::clamp(required ? required : function.attributes.maxFlatGroupSize, 1U, kMaxGroupSize) - 1);
}

[[gnu::always_inline]] inline KnownBits transfer(const Function& function, const Inst& inst,
                                                 llvm::function_ref<KnownBits(Value)> known) {
  const unsigned width = inst.type.width();
  const auto a = [&] { return known(inst.in[0]); };
  const auto b = [&] { return known(inst.in[1]); };
  const auto sourceWidth = [&] { return function.type(inst.in[0]).width(); };
  switch (inst.op) {
  case Op::Add: return sum(a(), b(), false);
  case Op::Sub: {
    KnownBits inverted = b();
    std::swap(inverted.zeros, inverted.ones);
    return sum(a(), inverted, true);
  }
  case Op::Mul: return product(a(), b(), width);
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
  case Op::AmdKernargPtr: return {lowMask(4)};
  case Op::AmdFrameBase:
  case Op::AmdGrowStack: return {~lowMask(kStackAddressBits) | lowMask(4)};
  case Op::AmdDispatchPtr: return {lowMask(2)};
  case Op::AmdMulWideU: return product({a().zeros | ~lowMask(32)}, {b().zeros | ~lowMask(32)}, width);
  case Op::AmdSbfe:
    return function.isConst(inst.in[2]) ? withSignBits({}, width + 1 - function[inst.in[2]].imm % width) : KnownBits{};
  case Op::AmdSad: return sum(gaps(a(), b(), 32), known(inst.in[2]), false);
  case Op::AmdSadU8: return sum(gaps(a(), b(), 8), known(inst.in[2]), false);
  case Op::AmdSadU16: return sum(gaps(a(), b(), 16), known(inst.in[2]), false);
  case Op::AmdKeep:
  case Op::AmdReadFirstLane: return a();
  case Op::AmdItemIdX: return workItemId(function, 0);
  case Op::AmdItemIdY: return workItemId(function, 1);
  case Op::AmdItemIdZ: return workItemId(function, 2);
  case Op::AmdPack: return {a().zeros | b().zeros << 32, a().ones | b().ones << 32, b().signBits};
  case Op::AmdHigh: return {a().zeros >> 32, a().ones >> 32, a().signBits};
  case Op::AmdMbcntLo:
  case Op::AmdMbcntHi: return sum(atMost(32), b(), false);
  default: return {};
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

bool isQuiet(const Function& function, Value value, unsigned depth) {
  constexpr unsigned kMaxDepth = 4;
  const Inst& inst = function[value];
  const auto operandsFrom = [&](unsigned first, unsigned count) {
    return depth < kMaxDepth && count <= kMaxDepth &&
           std::ranges::all_of(
               function.operands(inst).subspan(first, count),
               [&](Value operand) { return isQuiet(function, operand, depth + 1); });
  };
  if (inst.has(flag::NoNaN)) return true;
  switch (inst.op) {
  case Op::Const: return !std::isnan(floatValue(inst.type, inst.imm));
  case Op::FNeg:
  case Op::FAbs:
  case Op::CopySign:
  case Op::Freeze:
  case Op::AmdKeep: return operandsFrom(0, 1);
  case Op::AmdCubeSc: // these hand on one of their operands
  case Op::AmdCubeTc:
  case Op::AmdDivScale: return operandsFrom(0, 3);
  case Op::Select: return operandsFrom(1, 2);
  case Op::Phi: return operandsFrom(0, inst.count);
  default: return info(inst.op).signature[0] == 'F' || info(inst.op).signature[0] == 'f'; // arithmetic quiets
  }
}

} // namespace burin
