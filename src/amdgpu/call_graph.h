// Which functions may call which, among those that inlining has left.
#pragma once

#include "ir/module.h"

namespace burin::amdgpu {

/// A node for each function, by its id, and one more that stands for whatever a pointer leads to.
class CallGraph {
public:
  explicit CallGraph(const Module& module);

  uint32_t size() const { return callees_.size(); }
  /// Each indirect call goes to this node, and it calls each function whose address is taken.
  uint32_t pointerTarget() const { return size() - 1; }
  bool isPointedTo(FunctionId function) const { return isPointedTo_[function]; }
  /// Whether it may call itself, perhaps through others.
  bool recurses(uint32_t node) const { return recurses_[node]; }

  /// Gives each node a summary of all that it can reach, itself included. A node's summary is made by
  /// `takeCallee(summary, other)` for its callees, and then `takeMember(summary, node)` for itself. Functions that call
  /// each other have one summary.
  template <class Summary>
  std::vector<Summary> summarize(auto takeCallee, auto takeMember) const {
    std::vector<Summary> summaries(size());
    for (const std::vector<uint32_t>& cycle : cycles_) {
      Summary summary{};
      for (const uint32_t member : cycle)
        for (const uint32_t callee : callees_[member]) takeCallee(summary, summaries[callee]);
      for (const uint32_t member : cycle) takeMember(summary, member);
      for (const uint32_t member : cycle) summaries[member] = summary;
    }
    return summaries;
  }

private:
  void findPointers(const ValueGraph& graph, Value value);
  void findCycles();

  const Module& module_;
  std::vector<std::vector<uint32_t>> callees_;
  std::vector<bool> isPointedTo_, recurses_;
  std::vector<std::vector<uint32_t>> cycles_; // the strongly connected components, callees first
};

} // namespace burin::amdgpu
