// What a kernel's attributes tell of its launch, and what its launch need not provide.
#pragma once

#include "passes/context.h"

namespace burin::amdgpu {

/// The optimiser's sweep. In a kernel it also replaces by constants the size of a wave, the mode for denormals, and the
/// sizes of a work-group that the attributes fix. Then it rules out the hidden arguments that the kernel does not read:
/// a runtime would set up a heap or a listener for them.
void simplifyForLaunch(Context& context, Function& function);

} // namespace burin::amdgpu
