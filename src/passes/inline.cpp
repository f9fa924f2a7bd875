// Inlines from the kernels down, so each instruction of the result is copied once however deep the calls go.
#include "ir/builder.h"
#include "passes/prepare.h"
#include "passes/split_cost.h"

#include <llvm/ADT/DenseMap.h>

namespace burin {
namespace {

/// Inlining may add this many instructions to a module, and this many more for each that it had. Each counts as what it
/// is split into.
constexpr uint64_t kGrowthLimit = 1 << 20, kGrowthFactor = 16;
/// Within one frame, two copies of a function are never active together and may share a stack variable. Small
/// variables are not shared, so that each can be promoted on its own.
constexpr uint64_t kSharedSlotBytes = 128;
/// A function of fewer instructions, with those of its callees, is little larger than a call to it.
constexpr uint64_t kLargeFunction = 100;
constexpr unsigned kPrivateSpace = 5;
constexpr Legality kScalars = scalarLegality(0, nullptr);

bool callsDefinition(const Module& module, const Inst& inst) {
  return inst.op == Op::Call && !module.functions[inst.imm].isDeclaration();
}

bool isFixedSlot(const Inst& inst) { return inst.op == Op::Alloca && inst.count == 0; }

/// Walks the calls from each function: finds those that cannot be inlined, and measures the rest.
class CallGraph {
public:
  explicit CallGraph(Context& context)
      : context_(context), module_(context.module), costs_(module_.types, kScalars), nodes_(module_.functions.size()) {}

  void walkFrom(FunctionId root) {
    if (nodes_[root].state == Node::kNew) enter(root);
    while (!path_.empty()) {
      Node& node = nodes_[path_.back()];
      if (node.next == node.callees.size()) {
        node.state = Node::kDone;
        node.staysCalled |=
            module_.functions[path_.back()].attributes.mayStayCalled && node.inlinedSize >= kLargeFunction;
        path_.pop_back();
        continue;
      }
      Node& callee = nodes_[node.callees[node.next]];
      if (callee.state == Node::kNew) {
        enter(node.callees[node.next]);
        continue;
      }
      callee.staysCalled |= callee.state == Node::kOpen;
      if (!callee.staysCalled) node.inlinedSize = std::min(node.inlinedSize + callee.inlinedSize, TypeTable::kHugeSize);
      ++node.next;
    }
  }

  bool isReached(FunctionId function) const { return nodes_[function].state != Node::kNew; }
  /// It closes a cycle of calls, its stack space must be given back when it returns, or it is marked noinline and holds
  /// assembly, which may count on the registers that a call preserves. Or else it is large, and may stay called.
  bool staysCalled(FunctionId function) const { return nodes_[function].staysCalled; }
  uint64_t ownSize(FunctionId function) const { return nodes_[function].ownSize; }
  uint64_t growth(FunctionId function) const { return nodes_[function].inlinedSize - nodes_[function].ownSize; }

private:
  struct Node {
    enum State : uint8_t { kNew, kOpen, kDone } state = kNew;
    bool staysCalled = false;
    std::vector<FunctionId> callees;
    size_t next = 0;
    uint64_t ownSize = 0, inlinedSize = 0;
  };

  void enter(FunctionId id) {
    const Function& function = module_.functions[id];
    Node& node = nodes_[id];
    node.state = Node::kOpen;
    path_.push_back(id);
    for (const Block& block : function.blocks) {
      for (const Value value : block.insts) {
        const Inst& inst = function[value];
        node.inlinedSize = node.ownSize += costs_.of(function, inst);
        node.staysCalled |= inst.op == Op::Alloca &&
                            (&block != function.blocks.data() || (inst.count && !function.isConst(inst.in[0])));
        node.staysCalled |= inst.op == Op::InlineAsm && function.attributes.noInline;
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
  std::vector<FunctionId> path_;
};

/// The functions whose address the module may take.
std::vector<bool> findPointedTo(const Module& module) {
  std::vector<bool> found(module.functions.size());
  const auto search = [&](const ValueGraph& graph) {
    for (Value value = 1; value < graph.size(); ++value)
      if (graph.op(value) == Op::FunctionAddress) found[graph[value].imm] = true;
  };
  search(module.initializers);
  std::ranges::for_each(module.functions, search);
  return found;
}

class Inliner {
public:
  Inliner(const Module& module, const CallGraph& graph, Function& root) : module_(module), graph_(graph), root_(root) {}

  void run() {
    // Stack variables stay in the entry, though calls before them split it.
    const auto isSlot = [&](Value value) { return isFixedSlot(root_[value]); };
    std::ranges::copy_if(root_.blocks[0].insts, std::back_inserter(slots_), isSlot);
    std::erase_if(root_.blocks[0].insts, isSlot);
    for (BlockId block = 0; block < root_.blocks.size(); ++block) splitAtCalls(block);
    pieces_.resize(root_.blocks.size());
    for (BlockId block = 0; block < root_.blocks.size(); ++block) {
      if (pieces_[block].followsCall) continue;
      for (BlockId& pred : root_.blocks[block].preds)
        if (pieces_[pred].last != kNoBlock) pred = pieces_[pred].last;
    }
    std::vector<Value>& entry = root_.blocks[0].insts;
    entry.insert(entry.begin(), slots_.begin(), slots_.end());
    sortBlocks(root_);
    rewrite(module_, root_, nullptr);
  }

private:
  /// Until the end, predecessor lists name a split block by its first piece, as finding it in a long list is slow.
  struct Pieces {
    BlockId last = kNoBlock;
    bool followsCall = false; // a callee's entry, whose predecessor is exact
  };

  void splitAtCalls(const BlockId first) {
    const auto calls = [&](Value value) {
      return callsDefinition(module_, root_[value]) && !graph_.staysCalled(root_[value].imm);
    };
    if (std::ranges::none_of(root_.blocks[first].insts, calls)) return;
    const Block whole{std::exchange(root_.blocks[first].insts, {}), {}, std::exchange(root_.blocks[first].succs, {})};
    BlockId block = first;
    for (const Value value : whole.insts) {
      if (calls(value))
        block = inlineCall(block, value);
      else
        root_.blocks[block].insts.push_back(value);
    }
    root_.blocks[block].succs = whole.succs;
    pieces_[first].last = block;
  }

  Value append(BlockId block, Op op, Type type, Values operands = {}, uint64_t imm = 0) {
    return root_.blocks[block].insts.emplace_back(root_.add(op, type, operands, 0, imm));
  }

  Value passArgument(BlockId block, const Parameter& param, Value argument) {
    if (param.passing != Parameter::Passing::ByVal) return argument;
    const auto alignLog2 = static_cast<uint8_t>(
        std::countr_zero(param.alignment ? param.alignment : module_.types.alignment(param.pointee)));
    const Value slot =
        slots_.emplace_back(root_.add(Op::Alloca, Type::pointer(module_.arch == Arch::Amdgpu ? kPrivateSpace : 0), {},
                                      0, StackSlot{param.pointee, alignLog2}.imm()));
    const Value size = root_.constant(kI64, module_.types.allocSize(param.pointee));
    const Access access{.alignLog2 = alignLog2, .sourceAlignLog2 = param.alignment ? alignLog2 : uint8_t{0}};
    append(block, Op::MemCpy, kVoid, {slot, argument, size}, access.imm());
    return param.type == root_.type(slot) ? slot : append(block, Op::SpaceCast, param.type, {slot});
  }

  Value copySlot(FunctionId callee, Value slot) {
    const Inst inst = module_.functions[callee][slot];
    Value unshared = kNoValue;
    Value& copy =
        module_.types.allocSize(inst.slot().type) >= kSharedSlotBytes ? sharedSlots_[{callee, slot}] : unshared;
    if (!copy) copy = slots_.emplace_back(root_.add(Op::Alloca, inst.type, {}, 0, inst.imm));
    return copy;
  }

  /// The copy of an operand. Only constants are not there yet.
  Value copyOf(const Function& callee, Value value) {
    if (copies_[value]) return copies_[value];
    const Inst& leaf = callee[value];
    if (leaf.op == Op::Param) return arguments_[leaf.imm];
    if (leaf.op != Op::Composite) return copies_[value] = root_.leaf(leaf.op, leaf.type, leaf.imm);
    llvm::SmallVector<Value, 16> members;
    for (const Value member : callee.operands(leaf)) members.push_back(copyOf(callee, member));
    return copies_[value] = root_.composite(leaf.type, members);
  }

  /// Ends `block` with a jump to a copy of the callee. Gives the block that follows, where `call` is now a phi.
  BlockId inlineCall(BlockId block, Value call) {
    const FunctionId id = root_[call].imm;
    const Function& callee = module_.functions[id];
    arguments_.clear();
    for (const Parameter& param : callee.params)
      arguments_.push_back(passArgument(block, param, root_.operand(call, arguments_.size())));

    const BlockId base = root_.blocks.size(), after = base + callee.blocks.size();
    root_.blocks.insert(root_.blocks.end(), callee.blocks.begin(), callee.blocks.end());
    root_.addBlock();
    copies_.assign(callee.size(), kNoValue);
    for (BlockId from = 0; from < callee.blocks.size(); ++from) {
      Block& to = root_.blocks[base + from];
      for (BlockId& pred : to.preds) pred += base;
      for (BlockId& succ : to.succs) succ += base;
      to.insts.clear();
      for (const Value value : callee.blocks[from].insts) {
        const Inst& inst = callee[value];
        if (from == 0 && isFixedSlot(inst))
          copies_[value] = copySlot(id, value);
        else
          copies_[value] = to.insts.emplace_back(
              root_.add(inst.op == Op::Ret ? Op::Br : inst.op, inst.type, {}, inst.flags, inst.imm));
      }
    }

    llvm::SmallVector<Value, 8> results, operands;
    for (BlockId from = 0; from < callee.blocks.size(); ++from) {
      for (const Value value : callee.blocks[from].insts) {
        operands.clear();
        for (const Value operand : callee.operands(value)) operands.push_back(copyOf(callee, operand));
        root_.setLocation(copies_[value], callee.location(value));
        if (callee.op(value) == Op::Ret) {
          results.append(operands);
          root_.addEdge(base + from, after);
        } else {
          root_.setOperands(copies_[value], operands);
        }
      }
    }
    append(block, Op::Br, kVoid);
    root_.addEdge(block, base);
    pieces_.resize(root_.blocks.size());
    pieces_[base].followsCall = true;
    if (!callee.result.isVoid()) {
      root_[call] = {.op = Op::Phi, .type = callee.result};
      root_.setOperands(call, results);
      root_.blocks[after].insts.push_back(call);
    }
    return after;
  }

  const Module& module_;
  const CallGraph& graph_;
  Function& root_;
  std::vector<Pieces> pieces_;
  std::vector<Value> slots_; // for the root's entry
  llvm::DenseMap<std::pair<FunctionId, Value>, Value> sharedSlots_;
  std::vector<Value> copies_, arguments_; // of the call at hand
};

bool isKernel(const Function& function) { return function.attributes.isKernel && !function.isDeclaration(); }

void checkGrowth(Context& context, const CallGraph& graph, llvm::function_ref<bool(FunctionId)> isRoot) {
  const std::vector<Function>& functions = context.module.functions;
  uint64_t limit = kGrowthLimit, growth = 0, most = 0;
  const Function* largest = nullptr;
  for (FunctionId id = 0; id < functions.size(); ++id) {
    limit += graph.ownSize(id) * kGrowthFactor;
    if (!isRoot(id)) continue;
    growth = std::min(growth + graph.growth(id), TypeTable::kHugeSize);
    if (graph.growth(id) > most) std::tie(most, largest) = std::pair(graph.growth(id), &functions[id]);
  }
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
  checkSplitCost(context, kScalars);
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
  for (FunctionId id = 0; id < module.functions.size(); ++id)
    if (isRoot(id) && graph.growth(id)) Inliner(module, graph, module.functions[id]).run();
  dropUnusedSymbols(module);
}

} // namespace burin
