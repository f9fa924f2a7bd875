// Whole-wave mode: llvm.amdgcn.strict.wwm(x) is x as if every lane had worked it out, the inactive ones too, starting
// from what llvm.amdgcn.set.inactive gives them. A scan or a reduction across lanes needs that.
//
// Until selection the two are ordinary operations. Then the work behind each `wwm` is copied to just before it, between
// two instructions that switch all lanes on and back. Other values live in the inactive lanes of ordinary registers, so
// registers/whole_wave_temps.cpp gives that code VGPRs of its own.
#pragma once

#include "amdgpu/wave_plan.h"
#include "passes/context.h"

namespace burin::amdgpu {

/// Refuses work that would see inactive lanes of a value that has none. Gives whether the function has changed.
bool formWholeWaveRegions(const Context& context, Function& function, const WavePlan& plan);

} // namespace burin::amdgpu
