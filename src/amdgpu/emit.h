// The last step: machine code and data become assembly, a relocatable object or a loadable code object.
#pragma once

#include "amdgpu/machine.h"
#include "passes/context.h"

#include <string>

namespace burin::amdgpu {

/// In the form that Settings::fileType names. Functions with no blocks are skipped; the others need their waits.
std::string emit(Context& context, std::span<MachineFunction> functions);

} // namespace burin::amdgpu
