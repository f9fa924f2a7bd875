// Lowers the calls that are left, and the operations that need more than a rule, once addresses are integers.
#pragma once

#include "amdgpu/chip.h"
#include "amdgpu/lower/demand.h"
#include "ir/builder.h"
#include "passes/context.h"

namespace burin::amdgpu {

/// For a Visitor. Refuses a call that it cannot lower.
Value lowerBuiltin(Context& context, Builder& b, Value old, const Inst& inst, const Subtarget& target,
                   const Demand& demand);

} // namespace burin::amdgpu
