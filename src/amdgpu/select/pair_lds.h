// The forms of LDS accesses that have two addresses.
#pragma once

#include "amdgpu/machine.h"

namespace burin::amdgpu {

/// Joins LDS accesses in twos.
void pairLdsAccesses(MachineFunction& machine);

} // namespace burin::amdgpu
