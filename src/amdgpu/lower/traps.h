// The `assertions` pass.
#pragma once

#include "passes/context.h"

namespace burin::amdgpu {

/// Lets the whole wave take a branch towards a trap, if any of its lanes does.
void branchToTrapsTogether(Context& context, Function& function);

} // namespace burin::amdgpu
