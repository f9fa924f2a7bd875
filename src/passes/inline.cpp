// Decides which calls stay, and has the others copied from the kernels down.
#include "ir/builder.h"
#include "passes/copy_callees.h"
#include "passes/prepare.h"
#include "passes/split_cost.h"

namespace burin {
namespace {

/// Inlining may add this many instructions to a module, and this many more for each that it had. Each counts as what it
/// is split into.
constexpr uint64_t kGrowthLimit = 1 << 20, kGrowthFactor = 16;
/// A function of fewer instructions, with those of its callees, is little larger than a call to it.
constexpr uint64_t kLargeFunction = 100;

/// Walks the calls from each function: finds those that cannot be inlined, and measures the rest.
class CallGraph {
public:
  explicit CallGraph(Context& context)
      : context_(context), module_(context.module), costs_(module_.types, kScalarsOnly),
        nodes_(module_.functions.size()), sites_(countSites(module_)) {}

  void walkFrom(FunctionId root) {
    if (nodes_[root].state == Node::kNew) enter(root);
    while (!path_.empty()) {
      Node& node = nodes_[path_.back()];
      if (node.next == node.callees.size()) {
        node.state = Node::kDone;
        node.staysCalled |= isBetterCalled(path_.back());
        path_.pop_back();
        continue;
      }
      Node& callee = nodes_[node.callees[node.next]];
      if (callee.state == Node::kNew) {
        enter(node.callees[node.next]);
        continue;
      }
      callee.staysCalled |= callee.state == Node::kOpen; // the call closes a cycle
      if (!callee.staysCalled) node.inlinedSize = std::min(node.inlinedSize + callee.inlinedSize, TypeTable::kHugeSize);
      ++node.next;
    }
  }

  bool isReached(FunctionId function) const { return nodes_[function].state != Node::kNew; }
  /// It closes a cycle of calls, something in it needs a call, or it is better called.
  bool staysCalled(FunctionId function) const { return nodes_[function].staysCalled; }
  uint64_t ownSize(FunctionId function) const { return nodes_[function].ownSize; }
  uint64_t growth(FunctionId function) const { return nodes_[function].inlinedSize - nodes_[function].ownSize; }

private:
  struct Node {
    enum State : uint8_t { kNew, kOpen, kDone } state = kNew; // open while it is on the path
    bool staysCalled = false;
    std::vector<FunctionId> callees;
    size_t next = 0; // the callee that the walk is at
    uint64_t ownSize = 0, inlinedSize = 0;
  };

  static std::vector<uint32_t> countSites(const Module& module) {
    std::vector<uint32_t> sites(module.functions.size());
    for (const Function& function : module.functions)
      for (const Block& block : function.blocks)
        for (const Value value : block.insts)
          if (function.op(value) == Op::Call) ++sites[function[value].imm];
    return sites;
  }

  bool isBetterCalled(FunctionId id) const {
    const FunctionAttributes& attributes = module_.functions[id].attributes;
    const uint64_t size = nodes_[id].inlinedSize;
    if (!attributes.mayStayCalled) return false;
    return attributes.isCold || attributes.noInline ? size >= kLargeFunction : costsTooMuchToCopy(size, sites_[id]);
  }

  void enter(FunctionId id) {
    const Function& function = module_.functions[id];
    Node& node = nodes_[id];
    node.state = Node::kOpen;
    path_.push_back(id);
    for (const Block& block : function.blocks) {
      for (const Value value : block.insts) {
        const Inst& inst = function[value];
        node.inlinedSize = node.ownSize += costs_.of(function, inst);
        node.staysCalled |= needsCall(function, block, inst);
        if (inst.op == Op::Call) warnIfUnwanted(function, value);
        if (callsDefinition(module_, inst))
          node.callees.push_back(inst.imm);
        else if (inst.op == Op::Call && !module_.functions[inst.imm].name.starts_with("llvm."))
          context_.refuse(function, value, "@" + module_.functions[inst.imm].name + " is called but not defined",
                          "give the library that defines it with --link");
      }
    }
  }

  /// C's `error` and `warning` attributes. The first only warns too: an optimiser might have removed the call.
  void warnIfUnwanted(const Function& caller, Value call) {
    const Function& callee = module_.functions[caller[call].imm];
    for (const char* key : {"dontcall-error", "dontcall-warn"})
      if (const std::string* reason = callee.attributes.find(key))
        context_.diagnostics.report(Severity::Warning, module_, caller, call,
                                    "@" + callee.name + " is called, but is marked " + key + ": " + *reason);
  }

  Context& context_;
  const Module& module_;
  SplitCost costs_;
  std::vector<Node> nodes_;
  std::vector<uint32_t> sites_; // how many calls name each function
  std::vector<FunctionId> path_;
};

bool isKernel(const Function& function) { return function.attributes.isKernel && !function.isDeclaration(); }

void checkGrowth(Context& context, const CallGraph& graph, llvm::function_ref<bool(FunctionId)> isRoot) {
  const std::vector<Function>& functions = context.module.functions;
  uint64_t own = 0, growth = 0, most = 0;
  const Function* largest = nullptr;
  for (FunctionId id = 0; id < functions.size(); ++id) {
    own += graph.ownSize(id);
    if (!isRoot(id)) continue;
    growth = std::min(growth + graph.growth(id), TypeTable::kHugeSize);
    if (largest && graph.growth(id) <= most) continue;
    most = graph.growth(id);
    largest = &functions[id];
  }
  const uint64_t given = context.module.sizeAsGiven ? context.module.sizeAsGiven : own;
  const uint64_t limit = kGrowthLimit + given * kGrowthFactor;
  growth += own - std::min(own, given); // what the pass `callees` has copied already
  if (growth > limit)
    context.refuse(*largest, kNoValue,
                   "inlining would add " + std::to_string(growth) + " instructions, past the limit of " +
                       std::to_string(limit) + " for this module",
                   "call large functions from fewer places, such as from a loop");
}

/// No other module can call into this one, so an exported function that is no kernel cannot be in the output.
void reportLostExports(Context& context, const CallGraph& graph) {
  const Module& module = context.module;
  const bool hasKernels = std::ranges::any_of(module.functions, isKernel);
  for (FunctionId id = 0; id < module.functions.size(); ++id) {
    const Function& function = module.functions[id];
    if (graph.isReached(id) || function.isDeclaration() || function.linkage != Linkage::External) continue;
    if (!hasKernels)
      context.refuse(function, kNoValue,
                     "functions that are not kernels cannot be exported, and the module has no kernel",
                     "give this module to --link when compiling the kernels that call it");
    else if (!function.name.starts_with("__clang_ocl_kern_imp_")) // clang's callable twin of each kernel
      context.diagnostics.report(Severity::Warning, module, function, kNoValue,
                                 "the function is left out: it is no kernel, and no kernel calls it");
  }
}

} // namespace

void inlineCalls(Context& context) {
  Module& module = context.module;
  checkSplitCost(context, kScalarsOnly);
  if (context.diagnostics.failed()) return;
  CallGraph graph(context);
  const std::vector<bool> isPointedTo = findPointedTo(module);
  const auto isRoot = [&](FunctionId id) {
    return !module.functions[id].isDeclaration() &&
           (module.functions[id].attributes.isKernel || isPointedTo[id] || graph.staysCalled(id));
  };
  for (FunctionId id = 0; id < module.functions.size(); ++id)
    if (isRoot(id)) graph.walkFrom(id);
  if (!context.diagnostics.failed()) checkGrowth(context, graph, isRoot);
  if (!context.diagnostics.failed()) reportLostExports(context, graph);
  if (context.diagnostics.failed()) return;
  for (FunctionId id = 0; id < module.functions.size(); ++id) {
    if (!isRoot(id) || !graph.growth(id)) continue;
    copyCallees(module, module.functions[id], [&](FunctionId callee) { return !graph.staysCalled(callee); });
    rewrite(module, module.functions[id], nullptr);
    // Annotations name values by their numbers.
    if (!module.target.has(Target::kCompiledAgain)) module.functions[id].compactIfSparse();
  }
  dropUnusedSymbols(module);
}

} // namespace burin
