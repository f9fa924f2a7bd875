// The interleaving that a kernel asks for with `llvm.amdgcn.sched.group.barrier`. Each call makes a group of so many
// instructions of some kinds, from the code before it. The groups of one pipeline run in the order of their calls, as
// far as dependences allow.
#pragma once

#include "amdgpu/schedule/dependences.h"

namespace burin::amdgpu {

/// The members of each pipeline trade places in `order`. The other nodes keep theirs where they can.
void arrangeGroups(const DependenceGraph& graph, Order& order);

} // namespace burin::amdgpu
