// The last step of the `widen-phis` pass.
#pragma once

#include "ir/builder.h"

namespace burin::amdgpu {

/// Lets two phis of 16 bits share a register, where their values arrive side by side.
void pairPhis(const Module& module, Function& function);

} // namespace burin::amdgpu
