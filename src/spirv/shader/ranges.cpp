#include "spirv/shader/ranges.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/CheckedArithmetic.h>

namespace burin::spirv::shader {
namespace {

Range unite(Range a, Range b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

/// For an operation whose extremes lie at those of its operands. None if it may overflow.
std::optional<Range> atCorners(Range a, Range b, std::optional<int64_t> (*operation)(int64_t, int64_t)) {
  std::optional<Range> all;
  for (const int64_t x : {a.low, a.high}) {
    for (const int64_t y : {b.low, b.high}) {
      const std::optional<int64_t> corner = operation(x, y);
      if (!corner) return std::nullopt;
      all = unite(all.value_or(Range{*corner, *corner}), {*corner, *corner});
    }
  }
  return all;
}

} // namespace

Ranges::Ranges(const Function& function)
    : function_(function), dominators_(function), loops_(function, dominators_), known_(computeKnownBits(function)),
      ranges_(function.size()), exits_(function.blocks.size()) {
  for (BlockId block = 0; block < function.blocks.size(); ++block)
    for (const BlockId to : function.blocks[block].succs)
      for (BlockId loop = loops_.of(block); !loops_.contains(loop, to); loop = loops_.parent(loop)) ++exits_[loop];
  for (BlockId block = 0; block < function.blocks.size(); ++block) {
    for (const Value value : function.blocks[block].insts) {
      const Inst& inst = function[value];
      if (!inst.type.isInt() || inst.type.isVector()) continue;
      Range range = ofBits(value);
      const std::optional<Range> found = inst.op == Op::Phi ? ofPhi(value, block) : ofOperation(inst);
      const auto most = static_cast<int64_t>(lowMask(inst.type.width() - 1));
      if (found && found->isWithin(~most, most))
        range = {std::max(range.low, found->low), std::min(range.high, found->high)};
      ranges_[value] = range;
    }
  }
}

Range Ranges::operator[](Value value) const {
  if (function_.isConst(value)) return {function_.signedConst(value), function_.signedConst(value)};
  const std::optional<Range>& known = ranges_[value];
  return known ? *known : ofBits(value);
}

Range Ranges::ofBits(Value value) const {
  const unsigned width = function_.type(value).width();
  const KnownBits bits = known_[value];
  if (bits.activeBits(width) < width) return {0, static_cast<int64_t>(bits.maximum(width))};
  const auto most = static_cast<int64_t>(lowMask(width - std::min<unsigned>(bits.signBits, width)));
  return {~most, most};
}

std::optional<Range> Ranges::ofOperation(const Inst& inst) const {
  const auto isNumber = [&](Value value) { return function_.type(value).isInt() && !function_.type(value).isVector(); };
  if (!is(inst.op, trait::Lanewise) || !std::ranges::all_of(function_.operands(inst), isNumber)) return std::nullopt;
  const Range a = (*this)[inst.in[0]], b = inst.count > 1 ? (*this)[inst.in[1]] : a;
  const bool arePositive = a.low >= 0 && b.low >= 0, isShift = b.isWithin(0, 62);
  switch (inst.op) {
  case Op::Add: return atCorners(a, b, llvm::checkedAdd<int64_t>);
  case Op::Sub: return atCorners(a, b, llvm::checkedSub<int64_t>);
  case Op::Mul: return atCorners(a, b, llvm::checkedMul<int64_t>);
  case Op::Shl:
    return isShift ? atCorners(a, {int64_t{1} << b.low, int64_t{1} << b.high}, llvm::checkedMul<int64_t>)
                   : std::nullopt;
  case Op::LShr:
  case Op::UDiv: return a.low >= 0 ? std::optional(Range{0, a.high}) : std::nullopt;
  case Op::URem: return b.low >= 0 ? std::optional(Range{0, b.high}) : std::nullopt;
  case Op::AShr:
  case Op::SRem: return unite(a, {0, 0});
  case Op::SDiv: return b.low >= 0 ? std::optional(unite(a, {0, 0})) : std::nullopt;
  case Op::UMin:
  case Op::And: return arePositive ? std::optional(Range{0, std::min(a.high, b.high)}) : std::nullopt;
  case Op::UMax:
    return arePositive ? std::optional(Range{std::max(a.low, b.low), std::max(a.high, b.high)}) : std::nullopt;
  case Op::SMax: return Range{std::max(a.low, b.low), std::max(a.high, b.high)};
  case Op::SMin: return Range{std::min(a.low, b.low), std::min(a.high, b.high)};
  case Op::Select: return unite(b, (*this)[inst.in[2]]);
  case Op::Trunc:
  case Op::SExt: return a;
  case Op::ZExt:
    return a.low >= 0 || inst.has(flag::NonNegative) ? std::optional(Range{std::max<int64_t>(a.low, 0), a.high})
                                                     : std::nullopt;
  default: return std::nullopt;
  }
}

std::optional<Range> Ranges::ofPhi(Value phi, BlockId block) const {
  if (loops_.isHeader(block)) return ofCounter(phi, block);
  Range all = (*this)[function_.operand(phi, 0)];
  for (const Value operand : function_.operands(phi)) all = unite(all, (*this)[operand]);
  return all;
}

/// What the branch that ends the block, which every round passes, needs of the counter to stay in the loop.
std::optional<Ranges::Test> Ranges::testAt(BlockId block, BlockId header, Value phi, Value next, bool goesUp) const {
  const Block& tested = function_.blocks[block];
  const Inst& branch = function_[tested.terminator()];
  if (branch.op != Op::CondBr) return std::nullopt;
  const bool staysIfTrue = loops_.contains(header, tested.succs[0]);
  const Inst& compare = function_[branch.in[0]];
  if (compare.op < Op::Eq || compare.op > Op::Sle || staysIfTrue == loops_.contains(header, tested.succs[1]))
    return std::nullopt;
  // Not a < b is b <= a.
  constexpr Op kOpposites[] = {Op::Ne, Op::Eq, Op::Ule, Op::Ult, Op::Sle, Op::Slt};
  const Op op =
      staysIfTrue ? compare.op : kOpposites[static_cast<unsigned>(compare.op) - static_cast<unsigned>(Op::Eq)];
  Value counter = compare.in[staysIfTrue != goesUp], bound = compare.in[staysIfTrue == goesUp];
  if (op == Op::Ne && (bound == phi || bound == next)) std::swap(counter, bound);
  const bool isFixed =
      function_.isConst(bound) || (ranges_[bound] && !llvm::is_contained(function_.phis(header), bound));
  return op != Op::Eq && (counter == phi || counter == next) && isFixed ? std::optional(Test{op, counter, bound})
                                                                        : std::nullopt;
}

/// Whether the edge, or one shortly before it, is taken only if the value that was extended is not 0.
bool Ranges::isNonZeroAfter(BlockId from, BlockId to, Value value) const {
  constexpr unsigned kMaxEdges = 8;
  if (function_.op(value) == Op::ZExt) value = function_[value].in[0];
  for (unsigned edges = 0; edges < kMaxEdges; ++edges) {
    const Block& block = function_.blocks[from];
    if (const Inst& branch = function_[block.terminator()]; branch.op == Op::CondBr) {
      const Inst& test = function_[branch.in[0]];
      const auto is = [&](Op op, unsigned side, uint64_t other) {
        return test.op == op && test.in[side] == value && function_.isConst(test.in[1 - side], other);
      };
      if (to == block.succs[0] ? is(Op::Ne, 0, 0) || is(Op::Slt, 1, 0) : is(Op::Eq, 0, 0) || is(Op::Slt, 0, 1))
        return true;
    }
    // The next edge that all paths take is the one into the nearest dominator that has no other.
    for (to = from; to != kNoBlock && function_.blocks[to].preds.size() != 1 && edges < kMaxEdges; ++edges)
      to = dominators_.parent(to);
    if (to == kNoBlock || function_.blocks[to].preds.size() != 1) return false;
    from = function_.blocks[to].preds[0];
  }
  return false;
}

std::optional<Range> Ranges::ofCounter(Value phi, BlockId header) const {
  constexpr int64_t kLimit = int64_t{1} << 40; // far from any overflow
  const auto& preds = function_.blocks[header].preds;
  if (preds.size() != 2 || function_.type(phi) != kI64) return std::nullopt;
  const unsigned back = loops_.contains(header, preds[1]);
  const Value next = function_.operand(phi, back);
  const Inst& sum = function_[next];
  if (sum.op != Op::Add || sum.in[0] != phi || !function_.isConst(sum.in[1])) return std::nullopt;
  const int64_t step = function_.signedConst(sum.in[1]);
  std::optional<Test> test = testAt(preds[back], header, phi, next, step > 0);
  if (!test) test = testAt(header, header, phi, next, step > 0);
  if (!test || step == 0) return std::nullopt;
  Range start = (*this)[function_.operand(phi, 1 - back)], bound = (*this)[test->bound];
  if (!unite(unite(start, bound), {step, step}).isWithin(-kLimit, kLimit)) return std::nullopt;

  const int64_t lead = test->counter == next ? step : 0; // of what is tested, over the phi
  if (test->op == Op::Ult || test->op == Op::Ule) {
    const int64_t least = step > 0 ? std::min(start.low, bound.low)
                                   : std::min(start.low + lead, bound.low + step + (test->op == Op::Ult));
    if (least < 0) return std::nullopt;
  } else if (test->op == Op::Ne) {
    if (bound.low == 0 && isNonZeroAfter(preds[1 - back], header, test->bound)) bound.low = 1;
    const bool meetsBound = step == 1 ? start.high + lead <= bound.low : step == -1 && start.low + lead >= bound.high;
    // With no other way out, a counter that missed its bound would go on until it overflowed.
    const bool mustMeetBound = exits_[header] == 1 && (sum.has(flag::NoSignedWrap) ||
                                                       (step > 0 && sum.has(flag::NoUnsignedWrap) && bound.low >= 0));
    if (!meetsBound && !mustMeetBound) return std::nullopt;
  }
  const int64_t gap = test->op == Op::Ne ? std::abs(step) : test->op == Op::Ult || test->op == Op::Slt;
  const int64_t last = (step > 0 ? bound.high - gap : bound.low + gap) + step - lead;
  return step > 0 ? Range{start.low, std::max(start.high, last)} : Range{std::min(start.low, last), start.high};
}

} // namespace burin::spirv::shader
