// Unrolling, and moving instructions out of loops or down to their uses.
#pragma once

#include "ir/cfg.h"
#include "passes/context.h"

#include <algorithm>

namespace burin {

/// Unrolls loops with a constant trip count in full, if they are small, if the source asks for it, or if that turns
/// guards or the indices of a private array into constants. Then promotes what that has freed. Longer innermost ones
/// that test at their start are unrolled in part, and test at their end.
void unrollLoops(Context& context, Function& function);

/// Whether the instruction may run where the source would not have run it.
bool maySpeculate(const Function& function, const Inst& inst);

/// Moves pure operations that a loop repeats to before the loop.
void hoistInvariants(Context& context, Function& function);

/// Moves pure operations down to the block that uses them, but into no loop and out of none. So too loads,
/// if that takes them past no write, and past a loop or the test that may skip one.
void placeLate(Context& context, Function& function);

/// For each block, whether an instruction that `matches` may have run before it starts.
std::vector<bool> blocksAfter(const Function& function, auto matches) {
  std::vector<bool> reached(function.blocks.size());
  std::vector<BlockId> work;
  for (const Block& block : function.blocks)
    if (std::ranges::any_of(block.insts, matches)) work.insert(work.end(), block.succs.begin(), block.succs.end());
  while (!work.empty()) {
    const BlockId block = work.back();
    work.pop_back();
    if (reached[block]) continue;
    reached[block] = true;
    work.insert(work.end(), function.blocks[block].succs.begin(), function.blocks[block].succs.end());
  }
  return reached;
}

} // namespace burin
