// Strength reduction of the addresses in loops.
#pragma once

#include "passes/context.h"

namespace burin::amdgpu {

/// Gives a loop a pointer of its own for each address of 64 bits that moves by the same distance on every round.
void stepPointers(Context& context, Function& function);

} // namespace burin::amdgpu
