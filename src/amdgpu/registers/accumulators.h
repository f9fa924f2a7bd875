// The accumulation registers, for what does not fit in VGPRs. Matrix products and plain memory accesses use them as
// they use VGPRs; any other instruction needs a move on the way.
#pragma once

#include "amdgpu/registers/live_ranges.h"

namespace burin::amdgpu {

/// Whether the function may use any more of them. Calls preserve none, and they cost waves as VGPRs do.
bool hasFreeAccumulators(const MachineFunction& machine);

/// Whether a vector operand of the instruction may be one. `operand` counts results and then sources.
bool takesAccumulator(const MachineInst& inst, unsigned operand);

/// Puts as many of the bundles there as fit, and gives whether any did.
bool moveToAccumulators(MachineFunction& machine, LiveRanges& ranges, std::vector<uint32_t> bundles);

/// The instruction for a copy between registers or from a constant.
Opcode moveFor(Operand to, Operand from);

} // namespace burin::amdgpu
