// What the shared analyses may know of the amd.* operations.
#pragma once

#include "ir/own_operations.h"

namespace burin::amdgpu {

/// An address on the stack has no more bits than this, on any chip.
inline constexpr unsigned kStackAddressBits = 21;

extern const OwnOperations kOwnOperations;

} // namespace burin::amdgpu
