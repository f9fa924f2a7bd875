// Branches that reach further than 128 KiB.
#pragma once

#include "amdgpu/machine.h"

namespace burin::amdgpu {

/// Turns each branch that may be out of reach into a jump through a pair of SGPRs above those in use. Afterwards no
/// instruction may change its size.
/// `starts` has the place of each block as the code stands, in words, and then that of the end.
void relaxBranches(MachineFunction& code, std::span<const uint32_t> starts);

} // namespace burin::amdgpu
