// Global addresses, in the parts that an instruction adds for nothing.
#pragma once

#include "passes/context.h"

namespace burin::amdgpu {

/// In a kernel with loops, takes global addresses apart into a base that all lanes share and an offset of 32 bits.
void splitAddresses(Context& context, Function& function);

} // namespace burin::amdgpu
