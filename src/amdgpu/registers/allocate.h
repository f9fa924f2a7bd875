// What the scheduler may ask of the allocator. The pass itself is in passes.h.
#pragma once

#include "amdgpu/machine.h"

namespace burin::amdgpu {

/// Whether the vector temporaries would find room in so many VGPRs, with no spills.
bool vectorsFitIn(const MachineFunction& machine, unsigned vgprs);

} // namespace burin::amdgpu
