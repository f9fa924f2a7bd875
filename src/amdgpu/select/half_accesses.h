// The d16 forms of loads and stores.
#pragma once

#include "amdgpu/machine.h"

namespace burin::amdgpu {

/// Loads and stores 16-bit values in either half of a register.
void accessHalves(MachineFunction& machine);

} // namespace burin::amdgpu
