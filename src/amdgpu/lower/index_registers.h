// Run-time indices into vectors that stay in registers.
#pragma once

#include "passes/context.h"

namespace burin::amdgpu {

/// Where all lanes pick the same element of a vector, names its register by that index. Any other run-time index
/// becomes a select for each element.
void indexRegisters(Context& context, Function& function);

} // namespace burin::amdgpu
