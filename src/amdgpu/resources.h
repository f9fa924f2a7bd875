// The report of --resources: what each kernel uses, and which of that limits the waves that can share a SIMD.
#pragma once

#include "amdgpu/machine.h"

#include <string>

namespace burin::amdgpu {

std::string resourceTable(std::span<const MachineFunction> functions);
std::string resourceJson(std::span<const MachineFunction> functions);

} // namespace burin::amdgpu
