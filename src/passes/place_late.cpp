// Moves values down to the blocks that use them.
// It goes backwards over the function, so that a chain of operations follows its last link in one pass.
#include "ir/cfg.h"
#include "passes/loops.h"
#include "passes/structurize.h"

namespace burin {
namespace {

/// A value whose uses have no common dominator within this many steps stays where it is.
constexpr unsigned kMaxClimb = 32;
/// A value that is made from more loads of its block stays there: they would all be live until it was made.
constexpr int kMaxHeld = 8;

class LatePlacer {
public:
  LatePlacer(const Target& target, Function& function)
      : groupSpace_(target.spaces.group), f_(function), dominators_(function), loops_(function, dominators_),
        uses_(function.size(), kNoBlock), held_(function.size()), arrivals_(function.blocks.size()) {}

  void run() {
    if (!loops_.isReducible()) return;
    followsWrite_ = blocksAfter(f_, [&](Value value) { return is(f_.op(value), trait::Writes); });
    for (BlockId block = 0, count = 0; block < f_.blocks.size(); ++block)
      loopsUpTo_.push_back(count += loops_.isHeader(block));
    for (BlockId block = 0; block < f_.blocks.size(); ++block)
      for (const Value phi : f_.phis(block))
        for (unsigned i = 0; i < f_[phi].count; ++i) use(f_.operand(phi, i), f_.blocks[block].preds[i]);
    for (BlockId block = f_.blocks.size(); block-- > 0;) moveOutOf(block);
    for (BlockId block = 0; block < f_.blocks.size(); ++block) {
      std::vector<Value>& insts = f_.blocks[block].insts;
      insts.insert(insts.begin() + f_.phis(block).size(), arrivals_[block].rbegin(), arrivals_[block].rend());
    }
  }

private:
  void use(Value value, BlockId block) {
    BlockId& common = uses_[value];
    if (common == kNoBlock) common = block;
    for (unsigned steps = 0; !dominators_.dominates(common, block); ++steps)
      common = steps < kMaxClimb ? dominators_.parent(common) : 0;
  }

  void moveOutOf(BlockId block) {
    std::vector<Value>& insts = f_.blocks[block].insts;
    findHeld(insts);
    auto kept = insts.rbegin();
    bool writeFollows = false;
    for (auto value = kept; value != insts.rend(); ++value) {
      const Inst& inst = f_[*value];
      BlockId home = block;
      const bool isUsedOnlyLater = uses_[*value] != kNoBlock && uses_[*value] > block;
      if (isUsedOnlyLater && std::popcount(held_[*value]) <= kMaxHeld) {
        const BlockId later = outsideLaterLoops(uses_[*value], block);
        if (later != block && (mayMove(inst, block, later) || (!writeFollows && mayEnterArm(inst, block, later))))
          home = later;
      }
      writeFollows |= is(inst.op, trait::Writes);
      if (inst.op != Op::Phi)
        for (const Value operand : f_.operands(inst)) use(operand, home);
      if (home == block)
        *kept++ = *value;
      else
        arrivals_[home].push_back(*value);
    }
    insts.erase(insts.begin(), kept.base());
  }

  /// Fills in `held_` for one block. Earlier blocks are visited later, so operands from them add no bits.
  void findHeld(std::span<const Value> insts) {
    unsigned loads = 0;
    for (const Value value : insts) {
      if (is(f_.op(value), trait::Reads)) held_[value] = uint32_t{1} << loads++ % 32;
      if (!is(f_.op(value), trait::Pure)) continue;
      for (const Value operand : f_.operands(value)) held_[value] |= held_[operand];
    }
  }

  bool mayMove(const Inst& inst, BlockId from, BlockId to) const {
    if (inst.op != Op::Load) return is(inst.op, trait::Pure) && inst.count > 0;
    const auto& succs = f_.blocks[to].succs;
    const bool entersLoop = succs.size() == 1 && succs[0] > to && loops_.isHeader(succs[0]) && isGuarded(to);
    const bool passesLoop = loopsUpTo_[to] > loopsUpTo_[from];
    return inst.access().isPlain() && !followsWrite_[to] && (entersLoop || passesLoop);
  }

  /// A load from LDS is soon done, so it gains less by starting early than it costs to hold its register.
  bool mayEnterArm(const Inst& inst, BlockId from, BlockId to) const {
    return inst.op == Op::Load && inst.access().isPlain() && inst.access().space == groupSpace_ &&
           !f_.attributes.isOptimised && isGuarded(to) && f_.blocks[to].preds[0] == from;
  }

  bool isGuarded(BlockId block) const {
    const auto& preds = f_.blocks[block].preds;
    return preds.size() == 1 && f_.blocks[preds[0]].succs.size() > 1;
  }

  /// The nearest dominator of `wanted` in the same loop as `from`; `from` itself if `wanted` lies after that loop.
  BlockId outsideLaterLoops(BlockId wanted, BlockId from) const {
    const BlockId loop = loops_.of(from);
    if (!loops_.contains(loop, wanted)) return from;
    for (unsigned steps = 0; wanted != from && loops_.of(wanted) != loop; ++steps)
      wanted = steps < kMaxClimb ? dominators_.parent(loops_.of(wanted)) : from;
    return wanted;
  }

  const unsigned groupSpace_;
  Function& f_;
  Dominators dominators_;
  Loops loops_;
  std::vector<bool> followsWrite_;
  std::vector<uint32_t> loopsUpTo_;          // how many of the blocks up to each one head a loop
  std::vector<BlockId> uses_;                // for each value, the nearest block that dominates all its uses
  std::vector<uint32_t> held_;               // a bit for each load of its block that a value is made from
  std::vector<std::vector<Value>> arrivals_; // at the start of each block, last first
};

} // namespace

void placeLate(Context& context, Function& function) {
  if (hasCycle(function) && Loops(function, Dominators(function)).isReducible()) {
    giveLoopsPreheadersAndLatches(function);
    sortBlocks(function);
  }
  if (function.blocks.size() > 1) LatePlacer(context.module.target, function).run();
}

} // namespace burin
