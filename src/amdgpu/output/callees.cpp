#include "amdgpu/output/callees.h"

#include "amdgpu/resources.h"

#include <llvm/ADT/STLExtras.h>

namespace burin::amdgpu {

/// Of a function and all that it can reach.
struct CalleeCharges::Needs {
  uint32_t sgprs = 0, vgprs = 0;
  uint64_t stackBytes = 0;
  bool hasUnboundedStack = false;
  std::array<const Function*, 2> byWaveSize{}; // some function for waves of 32, and of 64
};

CalleeCharges::CalleeCharges(const Context& context, std::span<MachineFunction> functions) : context_(context) {
  if (std::ranges::none_of(functions, &MachineFunction::makesCalls)) return;
  graph_.emplace(context.module);
  codeOf_.resize(graph_->size());
  for (MachineFunction& code : functions) codeOf_[code.source - context.module.functions.data()] = &code;
}

std::vector<CalleeCharges::Needs> CalleeCharges::findNeeds() const {
  if (!graph_) return {};
  const auto takeCallee = [](Needs& needs, const Needs& callee) {
    needs.sgprs = std::max(needs.sgprs, callee.sgprs);
    needs.vgprs = std::max(needs.vgprs, callee.vgprs);
    needs.stackBytes = std::max(needs.stackBytes, callee.stackBytes);
    needs.hasUnboundedStack |= callee.hasUnboundedStack;
    for (unsigned size = 0; size < needs.byWaveSize.size(); ++size)
      if (callee.byWaveSize[size]) needs.byWaveSize[size] = callee.byWaveSize[size];
  };
  // Members of a recursion come one after another, each on top of the frames so far.
  return graph_->summarize<Needs>(takeCallee, [&](Needs& needs, uint32_t node) {
    const MachineFunction* code = codeOf_[node];
    if (!code) return;
    Needs own{code->resources.sgprCount, code->resources.vgprCount, needs.stackBytes + code->resources.scratchBytes};
    own.hasUnboundedStack = code->resources.usesDynamicStack || graph_->recurses(node);
    own.byWaveSize[code->target->waveSize == 64] = code->source;
    takeCallee(needs, own);
  });
}

void CalleeCharges::chargeFrames() {
  for (const auto& [needs, code] : llvm::zip(findNeeds(), codeOf_)) {
    if (!code || !code->source->attributes.isKernel) continue;
    code->resources.scratchBytes = std::min(needs.stackBytes, kMostCountedBytes);
    code->resources.usesDynamicStack = needs.hasUnboundedStack;
    if (const Function* other = needs.byWaveSize[code->target->waveSize != 64])
      context_.refuse(*code->source, kNoValue,
                      "the kernel makes calls, and the function " + other->name + " has another wave size",
                      "give all one, with -mattr");
  }
}

void CalleeCharges::chargeRegisters() {
  for (const auto& [needs, code] : llvm::zip(findNeeds(), codeOf_)) {
    if (!code || !code->source->attributes.isKernel || !code->makesCalls) continue;
    code->resources.sgprCount = needs.sgprs;
    code->resources.vgprCount = needs.vgprs;
    code->resources.usesVcc = true; // a callee may
  }
}

} // namespace burin::amdgpu
