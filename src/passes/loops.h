// What loops need when no optimiser has run before burin. On optimised IR these find little to do.
#pragma once

#include "passes/context.h"

#include <algorithm>

namespace burin {

/// Unrolls loops with a constant trip count in full, if they are small or if that turns the indices of a private array
/// into constants. Then promotes what that has freed.
void unrollLoops(Context& context, Function& function);

/// Moves pure operations that every round of a loop repeats to before the loop.
void hoistInvariants(Context& context, Function& function);

/// Moves pure operations down to the block that uses them, but into no loop and out of none.
void placeLate(Context& context, Function& function);

inline bool hasCycle(const Function& function) {
  for (BlockId block = 0; block < function.blocks.size(); ++block)
    if (std::ranges::any_of(function.blocks[block].succs, [&](BlockId succ) { return succ <= block; })) return true;
  return false;
}

} // namespace burin
