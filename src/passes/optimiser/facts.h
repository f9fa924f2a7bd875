// What holds of integers at the place where a sweep is: by the branches that lead there, by assumptions, and by how
// each value is made. Facts are comparisons; a range is worked out from them when it is asked for, to a small depth.
#pragma once

#include "ir/builder.h"

namespace burin {

class Facts {
public:
  explicit Facts(const Function& function) : f_(function), dominators_(function) {}

  /// Call it for each instruction of the sweep, before any question.
  void arriveAt(const Builder& builder);
  /// The condition has this value from here on, in all that the block dominates.
  void assume(Value condition, bool holds, unsigned depth = 0);

  /// The constant that the value is known to equal here, if any.
  std::optional<uint64_t> constantFor(Value value);
  /// The answer of a comparison of scalar integers or pointers, if it is known.
  std::optional<bool> decide(Op comparison, Value a, Value b);
  bool isNonNegative(Value value);
  /// Those of `nsw` and `nuw` that hold of an addition here.
  Flags provenFlags(const Inst& sum);
  /// The value that a condition has for lanes that come to this block by the edge from `pred`, if a branch just above
  /// tells it.
  std::optional<bool> onEdge(Value condition, BlockId pred) const;

private:
  /// A set of the ways in which one number can stand to another.
  enum Order : uint8_t { kBelow = 1, kEqual = 2, kAbove = 4, kAny = 7 };

  /// The value that has this fact stands so to `other`, or to `constant` if there is no other.
  struct Fact {
    BlockId from;  // it holds in all that this block dominates
    uint32_t next; // the value's next older fact; 0 for none
    Value other;
    uint8_t orders; // a set of Order
    bool isSigned;
    uint64_t constant = 0;
  };

  struct Interval {
    __extension__ using Number = __int128;
    Number least, most;

    bool contains(const Interval& other) const { return other.least >= least && other.most <= most; }
  };
  /// The same bits, read both ways.
  struct Range {
    Interval asUnsigned, asSigned;

    Interval& as(bool isSigned) { return isSigned ? asSigned : asUnsigned; }
  };

  static uint8_t ordersOf(Op comparison);
  /// How b stands to a, given how a stands to b.
  static uint8_t mirrored(uint8_t orders);
  static Interval whole(unsigned width, bool isSigned);
  static void narrow(Interval& interval, Interval to);
  static void reconcile(Range& range, unsigned width);

  void add(Value value, Fact fact);
  void noteIfSettled(Value value);
  uint32_t newest(Value value);
  void forEachFact(Value value, auto visit);
  Range rangeOf(Value value, unsigned depth);
  std::optional<Interval> byArithmetic(const Inst& inst, bool isSigned, Range a, Range b) const;
  void applyOperation(Range& range, Value value, unsigned depth);
  void applyCounting(Range& range, Value phi, unsigned depth);
  void applyFact(Range& range, const Fact& fact, unsigned width, unsigned depth);

  const Function& f_;
  const Dominators dominators_;
  const Builder* builder_ = nullptr;
  BlockId block_ = kNoBlock;
  std::vector<uint32_t> newest_; // of each value's facts, which form a stack; 0 for none
  std::vector<Fact> facts_{1};   // from 1
};

} // namespace burin
