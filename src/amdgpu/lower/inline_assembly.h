// Checks the operands of inline assembly against its constraints, and takes them apart into dwords.
#pragma once

#include "ir/builder.h"
#include "passes/context.h"

namespace burin::amdgpu {

/// For a Visitor. The new asm takes dwords and immediates, and then the size of each output. It gives the dwords of all
/// outputs side by side. kNoValue once it has been refused.
Value lowerAssembly(const Context& context, Builder& builder, Value assembly);

} // namespace burin::amdgpu
