// A counter cannot pass over a load. So a wait that comes late, for a load that only one path has left in flight, also
// waits for all that the other paths have started since. In two places it is better to wait a little early: before a
// short loop, and before a branch over an arm.
#pragma once

#include "amdgpu/machine.h"

#include <llvm/ADT/SmallVector.h>

namespace burin::amdgpu {

/// Vector registers that should be filled before a block branches or falls through.
using EarlyNeeds = llvm::SmallVector<Operand, 2>;

/// For each block. Needs final branches.
std::vector<EarlyNeeds> findEarlyNeeds(const MachineFunction& code);

} // namespace burin::amdgpu
