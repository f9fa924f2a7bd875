#pragma once

#include "amdgpu/machine.h"

namespace burin::amdgpu {

/// Loads and stores 16-bit values in either half of a register.
void accessHalves(MachineFunction& machine);

/// Whether a load of this format may fill one half of a register while an earlier one is under way to the other.
inline bool landsInOrder(const Chip& chip, Format format) {
  return format >= Format::Scratch && format <= Format::Buffer && !chip.has(Chip::kLoadsLandAnyhow);
}

} // namespace burin::amdgpu
