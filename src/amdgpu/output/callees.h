// A kernel's descriptor must cover the functions that it can reach, and only those.
#pragma once

#include "amdgpu/call_graph.h"
#include "amdgpu/machine.h"
#include "passes/context.h"

namespace burin::amdgpu {

class CalleeCharges {
public:
  CalleeCharges(const Context& context, std::span<MachineFunction> functions);

  /// Adds the deepest chain of frames, with one round of each recursion. Refuses a callee of another wave size.
  void chargeFrames();
  /// Needs the final code: a far branch takes two more SGPRs.
  void chargeRegisters();

private:
  struct Needs;
  std::vector<Needs> findNeeds() const;

  const Context& context_;
  std::vector<MachineFunction*> codeOf_; // by node of the graph; null where there is none
  std::optional<CallGraph> graph_;       // only if there are calls
};

} // namespace burin::amdgpu
