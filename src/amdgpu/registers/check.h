// Checks that allocated code computes what the code with temporaries did. It shares no logic with the allocator.
#pragma once

#include "amdgpu/machine.h"
#include "passes/context.h"

#include <optional>

namespace burin::amdgpu {

/// The `location` of each instruction of `before` is its place in the function, from 1. In `after` it tells which
/// instruction this was, and is 0 for those that the allocator added.
std::optional<std::string> findAllocationFault(const MachineFunction& before, const MachineFunction& after);

/// allocateRegisters, then the check. Its cost grows with the code's size times the number of live values.
void allocateAndCheck(Context& context, Function& function, MachineFunction& machine);

} // namespace burin::amdgpu
