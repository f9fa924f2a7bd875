#include "passes/counted_loops.h"

#include "ir/fold.h"
#include "passes/gep_offset.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace burin {
namespace {

/// How many rounds are tried one by one, of a counter that falls or wraps.
constexpr unsigned kMaxTried = 128;

std::optional<bool> holds(Op comparison, uint64_t a, uint64_t b, unsigned width) {
  switch (comparison) {
  case Op::Eq: return a == b;
  case Op::Ne: return a != b;
  case Op::Ult: return a < b;
  case Op::Ule: return a <= b;
  case Op::Slt: return signExtend(a, width) < signExtend(b, width);
  case Op::Sle: return signExtend(a, width) <= signExtend(b, width);
  default: return std::nullopt;
  }
}

/// A value as another, or none, plus a constant.
struct Sum {
  Value rest;
  uint64_t constant = 0;
  bool isExact = true; // as a sum of signed numbers

  Sum(const Function& function, Value value) : rest(value) {
    const Inst& inst = function[value];
    if (inst.op == Op::Const) {
      rest = kNoValue;
      constant = inst.imm;
    } else if ((inst.op == Op::Add || inst.op == Op::Sub) && function.isConst(inst.in[1])) {
      rest = inst.in[0];
      constant = inst.op == Op::Add ? function[inst.in[1]].imm : -function[inst.in[1]].imm;
      isExact = inst.has(flag::NoSignedWrap);
    }
  }
};

/// Counts a loop whose counter is a phi to which each round adds a constant.
class Counter {
public:
  Counter(const Function& function, CountedLoop& loop) : f_(function), loop_(loop) {}

  /// Tries the loop's tester.
  bool count() {
    const Inst& branch = f_[f_.blocks[loop_.tester].terminator()];
    if (branch.op != Op::CondBr) return false;
    const Inst& test = f_[branch.in[0]];
    if (!is(test.op, trait::Compare) || !f_.type(test.in[0]).isSmallScalarInt()) return false;
    for (const bool boundIsFirst : {false, true}) {
      const Sum tested(f_, test.in[boundIsFirst ? 1 : 0]);
      if (!llvm::is_contained(f_.phis(loop_.header), tested.rest)) continue;
      const Sum next(f_, incoming(tested.rest, loop_.latch));
      if (next.rest != tested.rest) continue;
      loop_.counter = tested.rest;
      loop_.step = next.constant;
      return countRepeats(test, boundIsFirst, tested, next.isExact) || (!boundIsFirst && findBound(test));
    }
    return false;
  }

private:
  Value incoming(Value phi, BlockId pred) const { return f_.operand(phi, f_.blocks[loop_.header].predIndex(pred)); }

  bool countRepeats(const Inst& test, bool boundIsFirst, Sum tested, bool stepsExactly) {
    const Sum start(f_, incoming(loop_.counter, loop_.entry)), bound(f_, test.in[boundIsFirst ? 0 : 1]);
    if (start.rest != bound.rest) return false;
    // What both add to drops out of an equality, and out of a signed comparison if no sum wraps.
    const bool isExact = start.isExact && bound.isExact && tested.isExact && stepsExactly;
    const bool isEquality = test.op == Op::Eq || test.op == Op::Ne, isSigned = test.op == Op::Slt || test.op == Op::Sle;
    if (start.rest && !isEquality && !(isExact && isSigned)) return false;
    if (!start.rest) loop_.start = start.constant;

    const unsigned width = f_.type(loop_.counter).width();
    const uint64_t step = loop_.step, first = (start.constant + tested.constant) & lowMask(width),
                   limit = bound.constant & lowMask(width);
    const bool leavesIf = loop_.exitPlace == 0;
    // Also notes the round, so that the one which leaves stays in `repeats`.
    const auto leavesAt = [&](uint64_t round) {
      const uint64_t value = (first + step * round) & lowMask(width);
      loop_.repeats = round;
      return holds(test.op, boundIsFirst ? limit : value, boundIsFirst ? value : limit, width) == leavesIf;
    };
    // While a counter rises from zero or more to its bound, the test keeps its first answer.
    const uint64_t safe = lowMask(width - 1) / 2; // a sum of two such is not negative
    if (step && step <= safe && first <= limit && limit <= safe)
      return leavesAt(0) || leavesAt((limit - first) / step) || leavesAt((limit - first) / step + 1);
    // Otherwise try each round. Where the start is unknown, the constants must be too small to wrap in all of them.
    const auto small = static_cast<int64_t>(safe / (kMaxTried + 2));
    const auto isSmall = [&](uint64_t bits) {
      return -small < signExtend(bits, width) && signExtend(bits, width) < small;
    };
    if (start.rest && !(isSmall(start.constant) && isSmall(tested.constant) && isSmall(step))) return false;
    for (uint64_t round = 0; round <= kMaxTried; ++round)
      if (leavesAt(round)) return true;
    return false;
  }

  /// For a count that is known only at run time: the header must go on while the counter is below an invariant.
  bool findBound(const Inst& test) {
    const auto makesBound = [&](BlockId block) { return llvm::is_contained(f_.blocks[block].insts, test.in[1]); };
    if (loop_.tester != loop_.header || loop_.exitPlace != 1 || test.in[0] != loop_.counter || test.op == Op::Eq ||
        test.op == Op::Ne || llvm::any_of(loop_.blocks, makesBound))
      return false;
    loop_.comparison = test.op;
    loop_.bound = test.in[1];
    return true;
  }

  const Function& f_;
  CountedLoop& loop_;
};

/// Runs the part of a loop that its test depends on, round by round. This counts a loop whose counter is halved or
/// doubled, or is a pointer that goes to another in the same array.
class Trial {
public:
  Trial(const TypeTable& types, Function& function, CountedLoop& loop) : types_(types), f_(function), loop_(loop) {}

  bool count() {
    const Inst branch = f_[f_.blocks[loop_.tester].terminator()];
    if (branch.op != Op::CondBr) return false;
    for (loop_.repeats = 0; loop_.repeats <= kMaxTried; ++loop_.repeats) {
      const PointerOffset answer = evaluate(branch.in[0], 0);
      if (!f_.isConst(answer.base) || phis_.size() != 1) return false;
      loop_.counter = phis_[0];
      const bool leavesIf = loop_.exitPlace == 0;
      if (f_.isConst(answer.base, leavesIf)) return true;
      const PointerOffset next = evaluate(incoming(loop_.latch), 0);
      if (phis_.size() != 1 || (next.base != current_.base && !f_.isConst(next.base))) return false;
      current_ = next;
    }
    return false;
  }

private:
  Value incoming(BlockId pred) const { return f_.operand(phis_[0], f_.blocks[loop_.header].predIndex(pred)); }

  /// A constant, or an offset from the pointer at which the counter starts. No base if it is neither.
  PointerOffset evaluate(Value value, unsigned depth) {
    constexpr unsigned kMaxDepth = 4;
    const PointerOffset place = constantOffsetOf(types_, f_, value);
    const Inst inst = f_[place.base];
    if (inst.op == Op::Phi && llvm::is_contained(f_.phis(loop_.header), place.base)) {
      if (!llvm::is_contained(phis_, place.base)) phis_.push_back(place.base);
      if (!current_.base) current_ = constantOffsetOf(types_, f_, incoming(loop_.entry));
      return {current_.base, current_.bytes + place.bytes};
    }
    if (inst.op == Op::Const || inst.type.isPointer()) return place;
    if (depth == kMaxDepth || !is(inst.op, trait::Pure | trait::Lanewise)) return {};
    llvm::SmallVector<PointerOffset, 3> operands;
    for (unsigned index = 0; index < inst.count; ++index)
      if (!operands.emplace_back(evaluate(inst.in[index], depth + 1)).base) return {};
    llvm::SmallVector<Value, 3> constants;
    const bool comparesPointers = is(inst.op, trait::Compare) && f_.type(inst.in[0]).isPointer();
    for (const PointerOffset& operand : operands) {
      // Two pointers into the counter's array compare as their offsets do, if those are the same signed and unsigned.
      const bool isInArray = operand.base == operands[0].base && operand.base == current_.base;
      if (comparesPointers && !(isInArray && llvm::isUInt<31>(operand.bytes))) return {};
      constants.push_back(comparesPointers ? f_.constant(kI32, operand.bytes) : operand.base);
    }
    return {foldConstants(f_, inst, constants)};
  }

  const TypeTable& types_;
  Function& f_;
  CountedLoop& loop_;
  llvm::SmallVector<Value, 2> phis_; // of the header, that the test depends on
  PointerOffset current_{};          // of the first of those, in this round
};

} // namespace

std::optional<CountedLoop> countLoop(const TypeTable& types, Function& function, const Dominators& dominators,
                                     const Loops& loops, BlockId header) {
  const auto& preds = function.blocks[header].preds;
  if (preds.size() != 2 || !loops.isReducible()) return std::nullopt;
  CountedLoop loop{header, std::ranges::min(preds), std::ranges::max(preds), {header}};
  llvm::SmallDenseSet<BlockId, 16> seen{header};
  llvm::SmallVector<std::pair<BlockId, BlockId>, 4> exits;
  for (size_t next = 0; next < loop.blocks.size(); ++next) {
    const BlockId block = loop.blocks[next];
    for (const BlockId succ : function.blocks[block].succs) {
      if (!loops.contains(header, succ))
        exits.emplace_back(block, succ);
      else if (seen.insert(succ).second)
        loop.blocks.push_back(succ);
    }
  }
  std::ranges::sort(loop.blocks);
  loop.hasOtherExits = exits.size() > 1;

  constexpr size_t kMaxExits = 8;
  if (exits.size() > kMaxExits) return std::nullopt;
  std::optional<CountedLoop> open; // with a run-time bound, in case no exit gives a constant count
  for (const auto& [block, target] : exits) {
    if (loops.of(block) != header || !dominators.dominates(block, loop.latch)) continue;
    CountedLoop tried = loop;
    tried.tester = block;
    tried.exitPlace = target == function.blocks[block].succs[0] ? 0 : 1;
    CountedLoop byTrial = tried;
    const bool isCounted = Counter(function, tried).count();
    if (isCounted && !tried.bound) return tried;
    if (isCounted)
      open = std::move(tried);
    else if (!function.attributes.isOptimised && Trial(types, function, byTrial).count())
      return byTrial;
  }
  return open;
}

} // namespace burin
