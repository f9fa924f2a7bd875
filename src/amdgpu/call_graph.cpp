#include "amdgpu/call_graph.h"

#include <llvm/ADT/SCCIterator.h>

namespace burin::amdgpu {
namespace {

/// The graph as LLVM's search for strongly connected components wants it.
struct Node {
  std::vector<const Node*> callees;
};
struct NodeTraits {
  using NodeRef = const Node*;
  using ChildIteratorType = std::vector<const Node*>::const_iterator;
  // NOLINTBEGIN(readability-identifier-naming)
  static NodeRef getEntryNode(NodeRef root) { return root; }
  static ChildIteratorType child_begin(NodeRef node) { return node->callees.begin(); }
  static ChildIteratorType child_end(NodeRef node) { return node->callees.end(); }
  // NOLINTEND(readability-identifier-naming)
};

} // namespace

CallGraph::CallGraph(const Module& module)
    : module_(module), callees_(module.functions.size() + 1), isPointedTo_(module.functions.size()), recurses_(size()) {
  for (Value value = 1; value < module.initializers.size(); ++value)
    if (module.initializers.op(value) == Op::FunctionAddress) findPointers(module.initializers, value);
  for (FunctionId id = 0; id < module.functions.size(); ++id) {
    const Function& f = module.functions[id];
    for (const Block& block : f.blocks) {
      for (const Value value : block.insts) {
        const Inst& inst = f[value];
        // Once addresses are lowered, a direct call is one through the address of its callee.
        const bool isLoweredDirect = inst.op == Op::CallIndirect && f.op(f.operand(value, 0)) == Op::AmdFunction;
        if (inst.op == Op::Call) callees_[id].push_back(inst.imm);
        if (inst.op == Op::CallIndirect)
          callees_[id].push_back(isLoweredDirect ? f[f.operand(value, 0)].imm : pointerTarget());
        const unsigned firstEscaping = isLoweredDirect ? 1 : 0; // to call a function is not to take its address
        for (const Value operand : f.operands(value).subspan(firstEscaping)) findPointers(f, operand);
      }
    }
    std::ranges::sort(callees_[id]);
    callees_[id].erase(std::ranges::unique(callees_[id]).begin(), callees_[id].end());
  }
  findCycles();
}

void CallGraph::findPointers(const ValueGraph& graph, Value value) {
  const Inst& inst = graph[value];
  if (inst.op == Op::Composite)
    for (const Value member : graph.operands(inst)) findPointers(graph, member);
  if (inst.op != Op::FunctionAddress && inst.op != Op::AmdFunction) return;
  if (isPointedTo_[inst.imm] || module_.functions[inst.imm].attributes.isKernel) return;
  isPointedTo_[inst.imm] = true;
  callees_[pointerTarget()].push_back(inst.imm);
}

void CallGraph::findCycles() {
  std::vector<Node> nodes(size());
  Node root; // calls every node, so that one search finds all components, and its own last
  for (uint32_t id = 0; id < size(); ++id) {
    root.callees.push_back(&nodes[id]);
    for (const uint32_t callee : callees_[id]) nodes[id].callees.push_back(&nodes[callee]);
  }
  using Components = llvm::scc_iterator<const Node*, NodeTraits>;
  for (auto component = Components::begin(&root); (*component).front() != &root; ++component) {
    std::vector<uint32_t>& members = cycles_.emplace_back();
    for (const Node* node : *component) members.push_back(node - nodes.data());
    const bool isCycle = component.hasCycle();
    for (const uint32_t member : members) recurses_[member] = isCycle;
  }
}

} // namespace burin::amdgpu
