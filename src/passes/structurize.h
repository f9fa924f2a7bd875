// The shape of control flow that a target needs when it runs lanes together: nested regions, laid out in a line.
#pragma once

#include "ir/cfg.h"
#include "passes/context.h"

namespace burin {

/// Replaces each switch by a search tree of two-way branches.
void lowerSwitches(Context& context, Function& function);

/// Gives each cycle one entry, by routing the edges into it through a dispatcher. No code is duplicated.
void makeReducible(Function& function);

/// Gives each loop of a reducible graph one preheader, and one latch that is in no inner loop. Leaves the blocks
/// unsorted.
void giveLoopsPreheadersAndLatches(Function& function);

/// Needs two-way branches. Afterwards:
///  - each loop has one preheader, just before its header, and one latch, its last block;
///  - all other edges go forward, and each region (see regionParents) is a run of blocks;
///  - if the function returns, it does so in its last block alone, which does nothing else.
void structurize(Context& context, Function& function);

/// The region tree: the dominator tree, except that what follows a loop hangs from the loop's preheader, so that a
/// header's region is exactly its loop. Needs preheaders. The entry's parent is kNoBlock.
std::vector<BlockId> regionParents(const Function& function, const Dominators& dominators, const Loops& loops);

} // namespace burin
