#pragma once

#include "amdgpu/machine.h"

namespace burin::amdgpu {

/// Loads and stores 16-bit values in either half of a register.
void accessHalves(MachineFunction& machine);

/// Whether loads of this format write their registers in the order in which they were issued.
inline bool landsInOrder(const Chip& chip, Format format) {
  return format == Format::Ds || (format >= Format::Scratch && format <= Format::Buffer && chip.isa != Isa::Rdna4);
}

} // namespace burin::amdgpu
