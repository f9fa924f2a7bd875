// Branches that reach further than 128 KiB.
#pragma once

#include "amdgpu/machine.h"

namespace burin::amdgpu {

/// Turns each branch that may be out of reach into a jump through a pair of SGPRs above those in use. Afterwards no
/// instruction may change its size.
void relaxBranches(MachineFunction& code);

} // namespace burin::amdgpu
