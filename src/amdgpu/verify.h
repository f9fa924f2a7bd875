// Checks machine code between selection and allocation. registers/check.h takes over from there.
#pragma once

#include "amdgpu/machine.h"

namespace burin::amdgpu {

/// Describes the first read of a temporary's dword that no write comes before, on some path. A dword that the IR leaves
/// undefined says so in Temp::arbitrary, and may be read.
std::optional<std::string> findUnwrittenRead(const MachineFunction& machine);

} // namespace burin::amdgpu
