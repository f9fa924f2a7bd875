// Calls to OpenCL's library that a constant argument makes simple.
#pragma once

#include "passes/context.h"

namespace burin::amdgpu {

/// Replaces `pow` and `pown` of constants, and to the power 2, before their long bodies are inlined.
void foldLibraryCalls(Context& context);

} // namespace burin::amdgpu
