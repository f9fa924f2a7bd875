// Inline assembly is parsed into machine instructions, so waits and hazards are seen to as for any other code. Until
// registers are allocated one p_assembly stands for them all.
#pragma once

#include "amdgpu/machine.h"
#include "ir/module.h"

namespace burin::amdgpu {

class Selector;

void selectAssembly(Selector& selector, const InlineAssembly& assembly, const Inst& inst);

} // namespace burin::amdgpu
