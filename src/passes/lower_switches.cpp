// Turns each switch into a binary search over the ranges of cases that have one target.
#include "ir/builder.h"
#include "ir/lookup.h"
#include "passes/structurize.h"

#include <llvm/ADT/DenseMap.h>

#include <algorithm>

namespace burin {
namespace {

/// Up to this many ranges are tested one after another; more are halved first.
constexpr size_t kMaxChain = 3;

struct Range {
  Value first, last; // constants
  BlockId target;
};

/// The block that now stands on each edge from a switch. Targets are told at the end, as their lists may be long.
using Landings = llvm::DenseMap<std::pair<BlockId, BlockId>, BlockId>;

class SwitchLowering {
public:
  SwitchLowering(const Module& module, Function& function, BlockId block, Landings& allLandings)
      : f_(function), b_(module, function, block) {
    const Value terminator = f_.blocks[block].terminator();
    const std::vector<Value> operands(f_.operands(terminator).begin(), f_.operands(terminator).end());
    selector_ = operands[0];
    b_.location = f_.location(terminator);

    // Each target keeps its one edge, from a landing block that the tests may reach many times.
    std::vector<BlockId> landings;
    for (const BlockId succ : llvm::to_vector(f_.blocks[block].succs)) {
      const BlockId landing = landings.emplace_back(f_.addBlock());
      f_.blocks[landing] = {{f_.add(Op::Br, kVoid)}, {}, {succ}};
      allLandings[{block, succ}] = landing;
    }
    f_.blocks[block].succs.clear();
    f_.blocks[block].insts.pop_back();
    otherwise_ = landings[0];

    std::vector<Range> cases; // but for those that go where the default does
    for (size_t i = 1; i < operands.size(); i += 2)
      if (const uint64_t place = f_[operands[i + 1]].imm) cases.push_back({operands[i], operands[i], landings[place]});
    isOrdered_ = f_.type(selector_).width() <= 64;
    if (isOrdered_) std::ranges::sort(cases, {}, [&](const Range& range) { return f_[range.first].imm; });
    for (const Range& next : cases) {
      if (isOrdered_ && !ranges_.empty() && ranges_.back().target == next.target &&
          f_[ranges_.back().last].imm + 1 == f_[next.first].imm)
        ranges_.back().last = next.last;
      else
        ranges_.push_back(next);
    }
  }

  /// The selector is at most `greatest`.
  void run(uint64_t greatest) { search(ranges_, 0, greatest); }

private:
  Value holds(const Range& range) {
    if (range.first == range.last) return b_.binary(Op::Eq, selector_, range.first);
    const Value distance = b_.binary(Op::Sub, selector_, range.first); // wraps if the selector is below the range
    return b_.binary(Op::Ule, distance, b_.binary(Op::Sub, range.last, range.first));
  }

  /// Whether the ranges leave out no number from `least` to `greatest`.
  bool cover(std::span<const Range> ranges, uint64_t least, uint64_t greatest) const {
    const auto gapBetween = [&](const Range& a, const Range& b) { return f_[a.last].imm + 1 != f_[b.first].imm; };
    return isOrdered_ && !ranges.empty() && f_[ranges.front().first].imm <= least &&
           f_[ranges.back().last].imm >= greatest && std::ranges::adjacent_find(ranges, gapBetween) == ranges.end();
  }

  void search(std::span<const Range> ranges, uint64_t least, uint64_t greatest) {
    if (isOrdered_ && ranges.size() > kMaxChain) {
      const size_t half = ranges.size() / 2;
      const BlockId below = b_.addBlock(), above = b_.addBlock();
      b_.branch(b_.binary(Op::Ult, selector_, ranges[half].first), below, above);
      b_.setBlock(below);
      search(ranges.first(half), least, f_[ranges[half].first].imm - 1);
      b_.setBlock(above);
      search(ranges.subspan(half), f_[ranges[half].first].imm, greatest);
      return;
    }
    BlockId otherwise = otherwise_;
    if (cover(ranges, least, greatest)) { // the last range needs no test
      otherwise = ranges.back().target;
      ranges = ranges.first(ranges.size() - 1);
    }
    if (ranges.empty()) b_.branch(otherwise);
    for (const Range& range : ranges) {
      const BlockId next = &range == &ranges.back() ? otherwise : b_.addBlock();
      b_.branch(holds(range), range.target, next);
      b_.setBlock(next);
    }
  }

  Function& f_;
  Builder b_;
  Value selector_;
  BlockId otherwise_;
  bool isOrdered_; // the cases fit their immediates, and so can be sorted
  std::vector<Range> ranges_;
};

} // namespace

void lowerSwitches(Context& context, Function& function) {
  const BlockId count = function.blocks.size();
  Landings landings;
  const auto switches = [&](const Block& block) { return function.op(block.terminator()) == Op::Switch; };
  if (std::ranges::none_of(function.blocks, switches)) return;
  const std::vector<KnownBits> known = computeKnownBits(function);
  for (BlockId block = 0; block < count; ++block) {
    if (!switches(function.blocks[block])) continue;
    const Value selector = function.operand(function.blocks[block].terminator(), 0);
    const uint64_t greatest = known[selector].maximum(function.type(selector).width());
    SwitchLowering(context.module, function, block, landings).run(greatest);
  }
  for (BlockId block = 0; block < count; ++block)
    for (BlockId& pred : function.blocks[block].preds) pred = lookupOr(landings, {pred, block}, pred);
  sortBlocks(function);
}

} // namespace burin
