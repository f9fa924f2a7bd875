// Copying blocks whose values are used further on.
#pragma once

#include "ir/cfg.h"
#include "ir/module.h"
#include "passes/variables.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace burin {

/// While it lasts, a value that is made in a region is used only there, or by a phi on an edge that leaves the region.
/// Its other uses load it from a variable. A region can then be copied with no thought for the rest of the function.
class Demotion {
public:
  /// `regions` has for each block the first of its region, which dominates the others; or kNoBlock.
  Demotion(Function& function, const Dominators& dominators, std::span<const BlockId> regions);

  /// Sorts the blocks, and turns the variables back into values. The result wants a sweep.
  void finish();

private:
  Function& function_;
  std::vector<Variable> variables_;
};

/// Gives `block` the predecessor `copy`. Each phi gets from it the copy of what it gets from `original`.
void addPredecessorLike(Function& function, BlockId block, BlockId copy, BlockId original,
                        llvm::function_ref<Value(Value)> copyOf);

/// Gives `preds` a copy of `block`, which must be a region by itself. With `only`, the copy just jumps to that
/// successor.
BlockId copyBlockFor(Function& function, BlockId block, std::span<const BlockId> preds, BlockId only = kNoBlock);

/// Whether what the instruction does depends on the lanes that run it together, or may be waited for by other lanes.
bool dependsOnCompany(const Module& module, const Inst& inst);

/// Whether the block may be copied, and has no more than so many instructions that cost anything.
bool isShortToCopy(const Module& module, const Function& function, BlockId block, unsigned limit);

} // namespace burin
