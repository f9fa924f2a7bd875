// The report of --resources: what each kernel uses, and which of that limits the waves that can share a SIMD.
#pragma once

#include "amdgpu/machine.h"

#include <string>

namespace burin::amdgpu {

/// Sizes of LDS and of frames stop here, far above any chip's, so that they cannot wrap before `emit` refuses them.
inline constexpr uint64_t kMostCountedBytes = 1 << 30;

std::string resourceTable(std::span<const MachineFunction> functions);
std::string resourceJson(std::span<const MachineFunction> functions);

} // namespace burin::amdgpu
