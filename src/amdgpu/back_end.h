// The AMDGPU back end as the driver sees it. It owns the machine code.
#pragma once

#include "amdgpu/machine.h"
#include "passes/back_end.h"

#include <memory>

namespace burin::amdgpu {

std::unique_ptr<BackEnd> makeBackEnd();

/// Needs BackEnd::prepareMachineCode, and a back end from makeBackEnd.
MachineFunction& machineCodeOf(BackEnd& backEnd, const Function& function);

/// Gives a pass on machine code the shape that the pipeline's table takes.
template <auto pass>
void onCode(Context& context, Function& function, BackEnd& backEnd) {
  pass(context, function, machineCodeOf(backEnd, function));
}

/// Runs the pass, and for --count-rewrites notes how many instructions it removed or gave another opcode.
void runPeephole(Context& context, Function& function, MachineFunction& machine,
                 void (*pass)(Context&, Function&, MachineFunction&));

/// As onCode, for a pass that only rewrites a few neighbouring instructions.
template <auto pass>
void peephole(Context& context, Function& function, BackEnd& backEnd) {
  runPeephole(context, function, machineCodeOf(backEnd, function), pass);
}

} // namespace burin::amdgpu
