#include "spirv/shader/ranges.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/CheckedArithmetic.h>

namespace burin::spirv::shader {
namespace {

Range unite(Range a, Range b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

/// All that a signed integer of that width can hold.
Range ofWidth(unsigned width) {
  const auto most = static_cast<int64_t>(lowMask(width - 1));
  return {-most - 1, most};
}

/// The comparison that holds of (b, a) just where `op` fails of (a, b). None unless `op` compares integers.
Op swappedOpposite(Op op) {
  switch (op) {
  case Op::Eq: return Op::Ne;
  case Op::Ne: return Op::Eq;
  case Op::Ult: return Op::Ule;
  case Op::Ule: return Op::Ult;
  case Op::Slt: return Op::Sle;
  case Op::Sle: return Op::Slt;
  default: return Op::None;
  }
}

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
      const Range whole = ofWidth(inst.type.width());
      if (found && found->isWithin(whole.low, whole.high)) // or else it may have wrapped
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
  return ofWidth(width - std::min<unsigned>(bits.signBits, width) + 1); // one of the equal top bits counts
}

std::optional<Range> Ranges::ofOperation(const Inst& inst) const {
  const auto isNumber = [&](Value value) { return function_.type(value).isInt() && !function_.type(value).isVector(); };
  if (!is(inst.op, trait::Lanewise) || !std::ranges::all_of(function_.operands(inst), isNumber)) return std::nullopt;
  const Range a = (*this)[inst.in[0]], b = inst.count > 1 ? (*this)[inst.in[1]] : a;
  constexpr int64_t kMaxShift = 62; // 2 to this power is still positive
  const bool arePositive = a.low >= 0 && b.low >= 0, isShift = b.isWithin(0, kMaxShift);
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
  const Op opposite = swappedOpposite(compare.op);
  if (opposite == Op::None || staysIfTrue == loops_.contains(header, tested.succs[1])) return std::nullopt;
  // The loop goes on while `lesser op greater` holds.
  const Op op = staysIfTrue ? compare.op : opposite;
  const Value lesser = compare.in[staysIfTrue ? 0 : 1], greater = compare.in[staysIfTrue ? 1 : 0];
  Value counter = goesUp ? lesser : greater, bound = goesUp ? greater : lesser;
  if (op == Op::Ne && (bound == phi || bound == next)) std::swap(counter, bound);
  // Blocks are swept in order, so a value that has a range already, and is no phi of this header, is outside the loop.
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
      const auto valueIs = [&](Op op, uint64_t right) {
        return test.op == op && test.in[0] == value && function_.isConst(test.in[1], right);
      };
      const bool testsPositive = test.op == Op::Slt && function_.isConst(test.in[0], 0) && test.in[1] == value;
      const bool isTrueEdge = to == block.succs[0];
      if (isTrueEdge ? valueIs(Op::Ne, 0) || testsPositive : valueIs(Op::Eq, 0) || valueIs(Op::Slt, 1)) return true;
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
  const unsigned back = loops_.contains(header, preds[1]) ? 1 : 0, entry = 1 - back; // the places of the two edges
  const Value next = function_.operand(phi, back);
  const Inst& sum = function_[next];
  if (sum.op != Op::Add || sum.in[0] != phi || !function_.isConst(sum.in[1])) return std::nullopt;
  const int64_t step = function_.signedConst(sum.in[1]);
  std::optional<Test> test = testAt(preds[back], header, phi, next, step > 0);
  if (!test) test = testAt(header, header, phi, next, step > 0);
  if (!test || step == 0) return std::nullopt;
  Range start = (*this)[function_.operand(phi, entry)], bound = (*this)[test->bound];
  if (!unite(unite(start, bound), {step, step}).isWithin(-kLimit, kLimit)) return std::nullopt;

  const int64_t lead = test->counter == next ? step : 0; // of what is tested, over the phi
  // How far short of the bound a counter is, at least, when it passes the test.
  const bool isStrict = test->op == Op::Ult || test->op == Op::Slt;
  const int64_t gap = test->op == Op::Ne ? std::abs(step) : isStrict ? 1 : 0;
  if (test->op == Op::Ult || test->op == Op::Ule) { // which agree with the signed order only if nothing is negative
    const int64_t least =
        step > 0 ? std::min(start.low, bound.low) : std::min(start.low + lead, bound.low + step + gap);
    if (least < 0) return std::nullopt;
  } else if (test->op == Op::Ne) {
    if (bound.low == 0 && isNonZeroAfter(preds[entry], header, test->bound)) bound.low = 1;
    const bool meetsBound = step == 1 ? start.high + lead <= bound.low : step == -1 && start.low + lead >= bound.high;
    // With no other way out, a counter that missed its bound would go on until it overflowed.
    const bool mustMeetBound = exits_[header] == 1 && (sum.has(flag::NoSignedWrap) ||
                                                       (step > 0 && sum.has(flag::NoUnsignedWrap) && bound.low >= 0));
    if (!meetsBound && !mustMeetBound) return std::nullopt;
  }
  const int64_t lastToPass = step > 0 ? bound.high - gap : bound.low + gap;
  const int64_t last = lastToPass - lead + step; // the phi in the round after that
  return step > 0 ? Range{start.low, std::max(start.high, last)} : Range{std::min(start.low, last), start.high};
}

} // namespace burin::spirv::shader
