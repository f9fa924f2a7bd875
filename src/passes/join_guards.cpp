// Front ends guard each masked access on its own, so that a run of them becomes a run of branches on one condition:
//
//   if (c) x = *p;  q = p + 1;  if (c) y = *q;      becomes      q = p + 1;  if (c) { x = *p;  y = *q; }
//
// What stood between two guards goes before the first, or after the last if it needs a guarded value. Accesses that
// share a block can then be merged, and issued together.
#include "ir/cfg.h"
#include "passes/prepare.h"

#include <algorithm>
#include <optional>

namespace burin {
namespace {

/// All the values that come out of one guard are live together, so it gives no more than about so many dwords.
constexpr unsigned kMaxDwords = 64;

/// A branch round one block.
struct Guard {
  Value condition;
  unsigned side; // of the arm, among the successors
  BlockId arm, join;
};

class GuardJoiner {
public:
  GuardJoiner(const Module& module, Function& function)
      : types_(module.types), f_(function), waitsFor_(function.size(), kNoBlock) {}

  void run() {
    bool changed = false;
    for (BlockId block = 0; block < f_.blocks.size(); ++block)
      if (const std::optional<Guard> guard = guardAt(block)) changed |= extend(block, *guard);
    if (changed) sortBlocks(f_);
  }

private:
  std::optional<Guard> guardAt(BlockId head) const {
    const Block& block = f_.blocks[head];
    if (block.insts.empty() || f_.op(block.terminator()) != Op::CondBr) return std::nullopt;
    for (const unsigned side : {0, 1}) {
      const BlockId arm = block.succs[side], join = block.succs[1 - side];
      const Block& guarded = f_.blocks[arm];
      if (join > head && guarded.preds.size() == 1 && f_.phis(arm).empty() && f_.op(guarded.terminator()) == Op::Br &&
          guarded.succs[0] == join && f_.blocks[join].preds.size() == 2)
        return Guard{f_.operand(block.terminator(), 0), side, arm, join};
    }
    return std::nullopt;
  }

  /// Without its phis and its terminator.
  std::span<const Value> bodyOf(BlockId block) const {
    const std::span<const Value> insts = f_.blocks[block].insts;
    return insts.first(insts.size() - 1).subspan(f_.phis(block).size());
  }
  bool needsGuarded(Value value, BlockId head) const {
    return std::ranges::any_of(f_.operands(value), [&](Value operand) { return waitsFor_[operand] == head; });
  }
  bool isPlainLoad(Value value) const { return f_.op(value) == Op::Load && f_[value].access().isPlain(); }
  bool onlyReads(BlockId block) const {
    return std::ranges::all_of(bodyOf(block),
                               [&](Value value) { return is(f_.op(value), trait::Pure) || isPlainLoad(value); });
  }

  /// Whether all of the block between two guards can make way, and the second needs nothing that the first gives.
  bool mayPass(BlockId head, BlockId between, const Guard& next, bool armOnlyReads) {
    for (const Value phi : f_.phis(between)) waitsFor_[phi] = head;
    for (const Value value : bodyOf(between)) {
      const bool isPure = is(f_.op(value), trait::Pure);
      if (needsGuarded(value, head)) {
        waitsFor_[value] = head;
        if (!isPure) return false;
      } else {
        // It goes before the arm. A load, or a division that may be undefined, passes only an arm without effects.
        const bool mayGoFirst =
            armOnlyReads ? isPure || isPlainLoad(value) : isPure && !is(f_.op(value), trait::Partial);
        if (!mayGoFirst) return false;
      }
    }
    const auto isBlocked = [&](Value value) { return needsGuarded(value, head); };
    return std::ranges::none_of(bodyOf(next.arm), isBlocked) && std::ranges::none_of(f_.phis(next.join), isBlocked);
  }

  /// Gives the guard's phis their operands in one order: first for the way round the arm.
  void orderEdges(const Guard& guard) {
    auto& preds = f_.blocks[guard.join].preds;
    if (preds[1] == guard.arm) return;
    std::swap(preds[0], preds[1]);
    for (const Value phi : f_.phis(guard.join)) std::swap(f_[phi].in[0], f_[phi].in[1]);
  }

  /// Takes in the guards that follow. Gives whether there were any.
  bool extend(BlockId head, Guard guard) {
    std::vector<Value> phis, deferred;
    const BlockId firstJoin = guard.join;
    bool armOnlyReads = onlyReads(guard.arm);
    for (uint64_t dwords = 0; const std::optional<Guard> next = guardAt(guard.join);) {
      for (const Value phi : f_.phis(guard.join)) dwords += (types_.storeSize(f_.type(phi)) + 3) / 4;
      if (next->condition != guard.condition || next->side != guard.side || dwords >= kMaxDwords ||
          !mayPass(head, guard.join, *next, armOnlyReads))
        break;
      orderEdges(guard);
      orderEdges(*next);
      armOnlyReads &= onlyReads(next->arm);
      for (const Value phi : f_.phis(guard.join)) phis.push_back(phi);
      for (const Value value : bodyOf(guard.join)) {
        if (waitsFor_[value] == head)
          deferred.push_back(value);
        else
          f_.blocks[head].addBeforeTerminator(value);
      }
      for (const Value value : bodyOf(next->arm)) f_.blocks[guard.arm].addBeforeTerminator(value);
      f_.blocks[guard.join] = f_.blocks[next->arm] = {};
      f_.blocks[head].succs[1 - guard.side] = f_.blocks[guard.arm].succs[0] = guard.join = next->join;
      f_.blocks[guard.join].preds = {head, guard.arm};
    }
    std::vector<Value>& insts = f_.blocks[guard.join].insts;
    insts.insert(insts.begin() + f_.phis(guard.join).size(), deferred.begin(), deferred.end());
    insts.insert(insts.begin(), phis.begin(), phis.end());
    return guard.join != firstJoin;
  }

  const TypeTable& types_;
  Function& f_;
  std::vector<BlockId> waitsFor_; // for a value that needs what a guard gives, the block with that guard's branch
};

} // namespace

void joinGuards(Context& context, Function& function) {
  constexpr size_t kBlocksOfTwoGuards = 5; // a branch, and an arm and a join for each
  if (function.blocks.size() >= kBlocksOfTwoGuards) GuardJoiner(context.module, function).run();
}

} // namespace burin
