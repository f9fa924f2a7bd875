// The passes after register allocation, in the order in which they run. docs/amdgpu-output.md describes them.
#pragma once

#include "amdgpu/machine.h"
#include "passes/context.h"

namespace burin::amdgpu {

void expandAssembly(Context& context, Function& function, MachineFunction& code);
void foldConditions(Context& context, Function& function, MachineFunction& code);     // optional
void shrinkInstructions(Context& context, Function& function, MachineFunction& code); // optional
void formDualIssue(Context& context, Function& function, MachineFunction& code);      // optional
void expandIndexing(Context& context, Function& function, MachineFunction& code);
void loadGotEntries(Context& context, Function& function, MachineFunction& code);
void insertWaits(Context& context, Function& function, MachineFunction& code);
void resolveHazards(Context& context, Function& function, MachineFunction& code);
void resolveWave64Hazards(Context& context, Function& function, MachineFunction& code);
void resolveScalarHazards(Context& context, Function& function, MachineFunction& code);
void insertWaitStates(Context& context, Function& function, MachineFunction& code);
void insertHints(Context& context, Function& function, MachineFunction& code); // optional
void addPreloadPrologue(Context& context, Function& function, MachineFunction& code);

} // namespace burin::amdgpu
