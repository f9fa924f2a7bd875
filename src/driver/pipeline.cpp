// The pipeline. Printing, timing, verifying, disabling and stopping after a pass all come from its row.
#include "driver/pipeline.h"

#include "amdgpu/machine.h"
#include "ir/builder.h"

namespace burin {
namespace {

using enum Pass::Targets;
using enum Pass::Need;

void sweepDeadCode(Context& context, Function& function) { removeDeadCode(context.module, function); }

constexpr Pass kPasses[] = {
    {"dead-code", kBoth, kOptional, sweepDeadCode},
};

} // namespace

std::span<const Pass> passes() { return kPasses; }

std::string emit(Context& context, std::span<amdgpu::MachineFunction> /*machineCode*/) {
  context.diagnostics.report(Severity::Unsupported, "the target '" + context.module.triple + "' is not supported");
  return {};
}

std::string printMachineCode(const amdgpu::MachineFunction& /*function*/) { return {}; }

} // namespace burin
