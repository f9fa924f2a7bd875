// Moves pure operations out of the loops that do not change their operands.
#include "ir/cfg.h"
#include "passes/loops.h"

namespace burin {
namespace {

/// How many loops an instruction may leave.
constexpr unsigned kMaxLevels = 8;

} // namespace

bool maySpeculate(const Function& function, const Inst& inst) {
  if (!is(inst.op, trait::Pure)) return false;
  if (!is(inst.op, trait::Partial)) return true;
  return function.isConst(inst.in[1]) && function.signedConst(inst.in[1]) > 0; // a divisor, neither 0 nor -1
}

void hoistInvariants(Context& /*context*/, Function& function) {
  if (!hasCycle(function)) return;
  const Dominators dominators(function);
  const Loops loops(function, dominators);
  // Work that only some rounds do is left where an optimiser has put it, as it would hold a register through all.
  std::vector<BlockId> lastLatches(function.blocks.size());
  for (BlockId block = 1; block < function.blocks.size(); ++block)
    if (loops.isHeader(block)) lastLatches[block] = std::ranges::max(function.blocks[block].preds);
  // The block just before the loop, to which the block's instructions may go; kNoBlock if they stay.
  const auto outside = [&](BlockId block) {
    const BlockId loop = loops.of(block);
    if (loop == kNoBlock || (function.attributes.isOptimised && !dominators.dominates(block, lastLatches[loop])))
      return kNoBlock;
    const BlockId before = dominators.parent(loop);
    return loops.of(before) == loops.parent(loop) ? before : kNoBlock;
  };

  std::vector<BlockId> homes = function.locateValues();
  for (BlockId block = 1; block < function.blocks.size(); ++block) {
    if (outside(block) == kNoBlock) continue;
    std::erase_if(function.blocks[block].insts, [&](Value value) {
      if (!maySpeculate(function, function[value])) return false;
      BlockId& home = homes[value];
      const auto varies = [&](Value operand) {
        return homes[operand] != kNoBlock && loops.contains(loops.of(home), homes[operand]);
      };
      for (unsigned level = 0;
           level < kMaxLevels && outside(home) != kNoBlock && std::ranges::none_of(function.operands(value), varies);
           ++level)
        home = outside(home);
      if (home == block) return false;
      function.blocks[home].addBeforeTerminator(value);
      return true;
    });
  }
}

} // namespace burin
