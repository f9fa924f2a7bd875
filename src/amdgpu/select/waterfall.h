// Waterfall loops, for the operands that must be uniform and are not.
#pragma once

#include "amdgpu/wave_plan.h"
#include "ir/module.h"

namespace burin::amdgpu {

/// Descriptors and callees lie in scalar registers. Where lanes may disagree on one, puts the instruction in a loop
/// that serves the first lane and all that agree with it, until none is left. Gives whether it did so anywhere.
bool serveLanesInTurn(const Module& module, Function& function, const WavePlan& plan);

} // namespace burin::amdgpu
