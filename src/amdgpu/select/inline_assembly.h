// Inline assembly is parsed into machine instructions, so waits and hazards are seen to as for any other code. Until
// registers are allocated one p_assembly stands for them all.
#pragma once

#include "amdgpu/machine.h"
#include "ir/builder.h"
#include "passes/context.h"

namespace burin::amdgpu {

class Selector;

/// For a Visitor. The new asm takes dwords and immediates, and then the size of each output. It gives the dwords of all
/// outputs side by side. kNoValue once it has been refused.
Value lowerAssembly(const Context& context, Builder& builder, Value assembly);

void selectAssembly(Selector& selector, const InlineAssembly& assembly, const Inst& inst);

} // namespace burin::amdgpu
