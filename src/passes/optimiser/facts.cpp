#include "passes/optimiser/facts.h"

#include <algorithm>

namespace burin {
namespace {

/// How deep a condition is taken apart, how deep a range is looked for, and how many facts of a value are read.
constexpr unsigned kMaxConditionDepth = 4, kMaxRangeDepth = 3, kMaxFacts = 6;

bool hasRange(Type type) { return type.isSmallScalarInt(); }
bool isSignedComparison(Op op) { return op == Op::Slt || op == Op::Sle; }
bool comparesIntegers(Op op) { return op >= Op::Eq && op <= Op::Sle; }

} // namespace

uint8_t Facts::ordersOf(Op comparison) {
  switch (comparison) {
  case Op::Eq: return kEqual;
  case Op::Ne: return kBelow | kAbove;
  case Op::Ult:
  case Op::Slt: return kBelow;
  default: return kBelow | kEqual;
  }
}

uint8_t Facts::mirrored(uint8_t orders) {
  return (orders & kEqual) | (orders & kBelow ? kAbove : 0) | (orders & kAbove ? kBelow : 0);
}

void Facts::arriveAt(const Builder& builder) {
  builder_ = &builder;
  if (builder.block() == block_) return;
  block_ = builder.block();
  if (f_.blocks[block_].preds.size() != 1) return;
  const Block& pred = f_.blocks[f_.blocks[block_].preds[0]];
  const Inst& branch = f_[pred.terminator()];
  if (branch.op == Op::CondBr) assume(branch.in[0], pred.succs[0] == block_);

  // A block that one case alone leads to, and not the default, knows the selector.
  constexpr unsigned kMaxCases = 32;
  if (branch.op != Op::Switch || pred.succs[0] == block_ || branch.count > 2 * kMaxCases) return;
  const Values operands = f_.operands(branch);
  llvm::SmallVector<Value, 4> cases;
  for (unsigned index = 1; index < operands.size(); index += 2)
    if (pred.succs[f_[operands[index + 1]].imm] == block_) cases.push_back(operands[index]);
  if (cases.size() == 1) add(operands[0], {.other = cases[0], .orders = kEqual});
}

void Facts::assume(Value condition, bool holds, unsigned depth) {
  const Inst& inst = f_[condition];
  add(condition, {.orders = kEqual, .constant = holds});
  if (comparesIntegers(inst.op)) {
    const uint8_t orders = holds ? ordersOf(inst.op) : kAny & ~ordersOf(inst.op);
    add(inst.in[0], {.other = inst.in[1], .orders = orders, .isSigned = isSignedComparison(inst.op)});
    add(inst.in[1], {.other = inst.in[0], .orders = mirrored(orders), .isSigned = isSignedComparison(inst.op)});
    if (f_.isConst(inst.in[0]))
      noteIfSettled(inst.in[1]);
    else if (f_.isConst(inst.in[1]))
      noteIfSettled(inst.in[0]);
  }
  if (depth == kMaxConditionDepth) return;
  if (inst.op == Op::Xor && f_.isConst(inst.in[1], 1)) return assume(inst.in[0], !holds, depth + 1);
  if (inst.op == (holds ? Op::And : Op::Or)) {
    assume(inst.in[0], holds, depth + 1);
    assume(inst.in[1], holds, depth + 1);
  }
  // Where one arm of a select is the opposite constant, the other must have been chosen.
  for (const unsigned side : {1, 2}) {
    if (inst.op != Op::Select || !f_.isConst(inst.in[side], !holds)) continue;
    const unsigned chosen = side == 1 ? 2 : 1;
    assume(inst.in[0], chosen == 1, depth + 1);
    assume(inst.in[chosen], holds, depth + 1);
  }
}

/// Notes the constant that the value must be, if its range has only one. For an unsigned x, `x < 1` gives 0.
void Facts::noteIfSettled(Value value) {
  if (!hasRange(f_.type(value))) return;
  const Interval range = rangeOf(value, kMaxRangeDepth).asUnsigned;
  if (range.least == range.most) add(value, {.orders = kEqual, .constant = static_cast<uint64_t>(range.least)});
}

void Facts::add(Value value, Fact fact) {
  if (is(f_.op(value), trait::Constant) || f_.op(fact.other) == Op::Undef) return;
  if (f_.isConst(fact.other)) fact.constant = f_[std::exchange(fact.other, kNoValue)].imm;
  if (value >= newest_.size()) newest_.resize(f_.size());
  fact.from = block_;
  fact.next = newest(value);
  newest_[value] = facts_.size();
  facts_.push_back(fact);
}

/// A sweep seldom comes back to a region that it has left, so what does not hold here is forgotten.
uint32_t Facts::newest(Value value) {
  if (value >= newest_.size()) return 0;
  uint32_t& top = newest_[value];
  while (top && !dominators_.dominates(facts_[top].from, block_)) top = facts_[top].next;
  return top;
}

void Facts::forEachFact(Value value, auto visit) {
  for (uint32_t index = newest(value), count = 0; index && count < kMaxFacts; index = facts_[index].next, ++count)
    visit(facts_[index]);
}

std::optional<uint64_t> Facts::constantFor(Value value) {
  std::optional<uint64_t> constant;
  forEachFact(value, [&](const Fact& fact) {
    if (fact.orders == kEqual && !fact.other && hasRange(f_.type(value))) constant = fact.constant;
  });
  return constant;
}

Facts::Interval Facts::whole(unsigned width, bool isSigned) {
  const Interval::Number count = Interval::Number{1} << width;
  return isSigned ? Interval{-count / 2, count / 2 - 1} : Interval{0, count - 1};
}

/// Where the two do not meet, the place is never reached or the value is poison, and any interval will do.
void Facts::narrow(Interval& interval, Interval to) {
  const Interval both{std::max(interval.least, to.least), std::min(interval.most, to.most)};
  if (both.least <= both.most) interval = both;
}

/// An interval that keeps to one half of the numbers bounds the other reading of the same bits.
void Facts::reconcile(Range& range, unsigned width) {
  const Interval::Number count = Interval::Number{1} << width;
  auto& [asUnsigned, asSigned] = range;
  if (asSigned.least >= 0) narrow(asUnsigned, asSigned);
  if (asSigned.most < 0) narrow(asUnsigned, {asSigned.least + count, asSigned.most + count});
  if (asUnsigned.most < count / 2) narrow(asSigned, asUnsigned);
  if (asUnsigned.least >= count / 2) narrow(asSigned, {asUnsigned.least - count, asUnsigned.most - count});
}

/// The interval of the true result, which may not fit the type.
std::optional<Facts::Interval> Facts::byArithmetic(const Inst& inst, bool isSigned, Range a, Range b) const {
  constexpr Interval::Number kMaxFactor = Interval::Number{1} << 62; // so that no product overflows
  const Interval x = a.as(isSigned);
  Interval y = b.as(isSigned);
  switch (inst.op) {
  case Op::Add: return Interval{x.least + y.least, x.most + y.most};
  case Op::Sub: return Interval{x.least - y.most, x.most - y.least};
  case Op::Shl:
    if (b.asUnsigned.most >= inst.type.width()) return std::nullopt;
    y = {Interval::Number{1} << b.asUnsigned.least, Interval::Number{1} << b.asUnsigned.most};
    [[fallthrough]];
  case Op::Mul: {
    if (y.least < -kMaxFactor || y.most > kMaxFactor) return std::nullopt;
    const auto [least, most] = std::minmax({x.least * y.least, x.least * y.most, x.most * y.least, x.most * y.most});
    return Interval{least, most};
  }
  default: return std::nullopt;
  }
}

void Facts::applyOperation(Range& range, Value value, unsigned depth) {
  const Inst& inst = f_[value];
  const auto operand = [&](unsigned index) { return rangeOf(inst.in[index], depth + 1); };
  switch (inst.op) {
  case Op::Add:
  case Op::Sub:
  case Op::Mul:
  case Op::Shl: {
    const Range a = operand(0), b = operand(1);
    for (const bool isSigned : {false, true}) {
      const std::optional<Interval> exact = byArithmetic(inst, isSigned, a, b);
      const Interval all = whole(inst.type.width(), isSigned);
      if (exact && (inst.has(isSigned ? flag::NoSignedWrap : flag::NoUnsignedWrap) || all.contains(*exact)))
        narrow(range.as(isSigned), *exact);
    }
    return;
  }
  case Op::SMin:
  case Op::SMax:
  case Op::UMin:
  case Op::UMax: {
    const bool isSigned = inst.op == Op::SMin || inst.op == Op::SMax;
    const Interval a = operand(0).as(isSigned), b = operand(1).as(isSigned);
    const auto pick = [&](auto x, auto y) {
      return inst.op == Op::SMin || inst.op == Op::UMin ? std::min(x, y) : std::max(x, y);
    };
    return narrow(range.as(isSigned), {pick(a.least, b.least), pick(a.most, b.most)});
  }
  case Op::Select: {
    Range a = operand(1), b = operand(2);
    for (const bool isSigned : {false, true}) {
      const Interval x = a.as(isSigned), y = b.as(isSigned);
      narrow(range.as(isSigned), {std::min(x.least, y.least), std::max(x.most, y.most)});
    }
    return;
  }
  case Op::UDiv:
  case Op::SDiv:
  case Op::URem:
  case Op::SRem: {
    const bool isSigned = inst.op == Op::SDiv || inst.op == Op::SRem;
    const Interval a = operand(0).as(isSigned), b = operand(1).as(isSigned);
    if (inst.op == Op::URem || inst.op == Op::SRem) {
      const Interval::Number greatest = std::max(b.most, -b.least) - 1;
      narrow(range.as(isSigned),
             {a.least < 0 ? -greatest : 0, std::min(greatest, std::max<Interval::Number>(a.most, 0))});
    } else if (b.least >= 0) { // a divisor is never 0
      const Interval::Number least = std::max<Interval::Number>(b.least, 1), most = std::max(b.most, least);
      narrow(range.as(isSigned), {std::min(a.least / least, a.least / most), std::max(a.most / least, a.most / most)});
    }
    return;
  }
  case Op::ZExt: return narrow(range.asUnsigned, rangeOf(inst.in[0], depth).asUnsigned);
  case Op::SExt: return narrow(range.asSigned, rangeOf(inst.in[0], depth).asSigned);
  case Op::Trunc: {
    if (!hasRange(f_.type(inst.in[0]))) return;
    const Interval a = operand(0).asSigned, all = whole(inst.type.width(), /*isSigned=*/true);
    if (all.contains(a)) narrow(range.asSigned, a);
    return;
  }
  case Op::Phi: return applyCounting(range, value, depth);
  default: return;
  }
}

/// A counter that cannot wrap never passes its start. Of its step only the known bits are asked, since facts are about
/// this round of the loop and the step was taken in earlier ones.
void Facts::applyCounting(Range& range, Value phi, unsigned depth) {
  const Inst& inst = f_[phi];
  for (unsigned side = 0; inst.count == 2 && side < 2; ++side) {
    const Inst& next = f_[inst.in[side]];
    if (next.op != Op::Add || next.in[0] != phi) continue;
    const Value start = builder_->resolve(inst.in[1 - side]);
    const KnownBits step = builder_->known(builder_->resolve(next.in[1]));
    const unsigned width = inst.type.width();
    const Range first = rangeOf(start, depth + 1);
    if (next.has(flag::NoUnsignedWrap)) narrow(range.asUnsigned, {first.asUnsigned.least, range.asUnsigned.most});
    if (!next.has(flag::NoSignedWrap)) return;
    const bool neverFalls = step.zeros >> (width - 1), falls = step.ones >> (width - 1); // by its sign bit
    if (neverFalls) narrow(range.asSigned, {first.asSigned.least, range.asSigned.most});
    if (falls) narrow(range.asSigned, {range.asSigned.least, first.asSigned.most});
  }
}

void Facts::applyFact(Range& range, const Fact& fact, unsigned width, unsigned depth) {
  const Interval::Number bits = fact.constant, signedBits = signExtend(fact.constant, width);
  Range other = fact.other ? rangeOf(fact.other, std::max(depth + 1, kMaxRangeDepth - 1))
                           : Range{{bits, bits}, {signedBits, signedBits}};
  const bool ignoresSign = fact.orders == mirrored(fact.orders); // equal, or not equal
  for (const bool isSigned : {false, true}) {
    if (isSigned != fact.isSigned && !ignoresSign) continue;
    Interval& own = range.as(isSigned);
    const Interval bound = other.as(isSigned);
    const int gap = fact.orders & kEqual ? 0 : 1;
    if (!(fact.orders & kAbove)) narrow(own, {own.least, bound.most - gap});
    if (!(fact.orders & kBelow)) narrow(own, {bound.least + gap, own.most});
    // A number that the value cannot equal is taken off either end.
    if (gap && bound.least == bound.most)
      narrow(own, {own.least + (own.least == bound.least), own.most - (own.most == bound.most)});
  }
}

Facts::Range Facts::rangeOf(Value value, unsigned depth) {
  const unsigned width = f_.type(value).width();
  const KnownBits known = builder_->known(value);
  const unsigned signedWidth = width + 1 - known.signBits;
  Range range{{known.ones, known.maximum(width)}, whole(signedWidth, /*isSigned=*/true)};
  reconcile(range, width);
  if (depth > kMaxRangeDepth || f_.isConst(value)) return range;
  if (depth < kMaxRangeDepth) applyOperation(range, value, depth);
  reconcile(range, width);
  forEachFact(value, [&](const Fact& fact) { applyFact(range, fact, width, depth); });
  reconcile(range, width);
  return range;
}

bool Facts::isNonNegative(Value value) { return hasRange(f_.type(value)) && rangeOf(value, 0).asSigned.least >= 0; }

Flags Facts::provenFlags(const Inst& sum) {
  if (!hasRange(sum.type)) return 0;
  const Range a = rangeOf(sum.in[0], 1), b = rangeOf(sum.in[1], 1);
  Flags flags =
      sum.has(flag::NoSignedWrap) && a.asSigned.least >= 0 && b.asSigned.least >= 0 ? flag::NoUnsignedWrap : 0;
  for (const bool isSigned : {false, true}) {
    const std::optional<Interval> exact = byArithmetic(sum, isSigned, a, b);
    const Interval all = whole(sum.type.width(), isSigned);
    if (exact && all.contains(*exact)) flags |= isSigned ? flag::NoSignedWrap : flag::NoUnsignedWrap;
  }
  return flags;
}

std::optional<bool> Facts::onEdge(Value condition, BlockId pred) const {
  const BlockId above = dominators_.parent(block_);
  const Block& fork = f_.blocks[above];
  if (pred >= block_ || f_.op(fork.terminator()) != Op::CondBr || f_.operand(fork.terminator(), 0) != condition)
    return std::nullopt;
  for (const unsigned side : {0, 1}) {
    const BlockId arm = fork.succs[side];
    const bool comesThisWay =
        arm == block_ ? pred == above : f_.blocks[arm].preds.size() == 1 && dominators_.dominates(arm, pred);
    if (comesThisWay) return side == 0;
  }
  return std::nullopt;
}

std::optional<bool> Facts::decide(Op comparison, Value a, Value b) {
  if (f_.type(a).isVector()) return std::nullopt;
  const bool isSigned = isSignedComparison(comparison);
  const uint8_t asked = ordersOf(comparison);
  std::array<uint8_t, 2> possible{kAny, kAny}; // unsigned and signed
  if (a == b && f_.op(a) != Op::Undef) possible = {kEqual, kEqual};
  for (const bool isMirrored : {false, true}) {
    const Value other = isMirrored ? a : b;
    forEachFact(isMirrored ? b : a, [&](const Fact& fact) {
      if (fact.other ? fact.other == other : f_.isConst(other, fact.constant))
        possible[fact.isSigned] &= isMirrored ? mirrored(fact.orders) : fact.orders;
    });
  }
  if (hasRange(f_.type(a))) {
    Range first = rangeOf(a, 0), second = rangeOf(b, 0);
    for (const bool sign : {false, true}) {
      const Interval x = first.as(sign), y = second.as(sign);
      possible[sign] &= (x.least < y.most ? kBelow : 0) | (x.most > y.least ? kAbove : 0) |
                        (x.least <= y.most && y.least <= x.most ? kEqual : 0);
    }
    // Numbers that are not negative have one order in both readings.
    if (first.asSigned.least >= 0 && second.asSigned.least >= 0) possible[isSigned] &= possible[!isSigned];
  }
  uint8_t orders = possible[isSigned];
  // Whether they are equal never depends on the reading.
  if (possible[!isSigned] == kEqual) orders &= kEqual;
  if (!(possible[!isSigned] & kEqual)) orders &= ~kEqual;
  if (!(orders & asked)) return false;
  return orders & ~asked ? std::nullopt : std::optional(true);
}

} // namespace burin
