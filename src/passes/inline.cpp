// Inlines from the kernels down, so each instruction of the result is copied once however deep the calls go.
#include "ir/builder.h"
#include "passes/prepare.h"

#include <llvm/ADT/DenseMap.h>

namespace burin {
namespace {

/// Inlining may add this many instructions to a module, and this many more for each that it had.
constexpr uint64_t kGrowthLimit = 1 << 20, kGrowthFactor = 16;
/// With no recursion, two copies of a function are never active together and may share a stack variable. Small
/// variables are not shared, so that each can be promoted on its own.
constexpr uint64_t kSharedSlotBytes = 128;
constexpr unsigned kPrivateSpace = 5;

bool isInlined(const Module& module, const Inst& inst) {
  return inst.op == Op::Call && !module.functions[inst.imm].isDeclaration();
}

bool isFixedSlot(const Inst& inst) { return inst.op == Op::Alloca && inst.count == 0; }

/// Walks the calls from each kernel: refuses what cannot be inlined, and measures the rest.
class CallGraph {
public:
  explicit CallGraph(Context& context) : context_(context), module_(context.module), nodes_(module_.functions.size()) {}

  void walkFrom(FunctionId kernel) {
    if (nodes_[kernel].state == Node::kNew) enter(kernel);
    while (!path_.empty()) {
      const Function& function = module_.functions[path_.back()];
      Node& node = nodes_[path_.back()];
      if (node.next == node.calls.size()) {
        node.state = Node::kDone;
        path_.pop_back();
        continue;
      }
      const FunctionId callee = function[node.calls[node.next]].imm;
      if (nodes_[callee].state == Node::kNew) {
        enter(callee);
        continue;
      }
      if (nodes_[callee].state == Node::kOpen)
        context_.refuse(function, node.calls[node.next],
                        "recursion is not supported: @" + module_.functions[callee].name + " calls itself",
                        "turn the recursion into a loop");
      node.inlinedSize = std::min(node.inlinedSize + nodes_[callee].inlinedSize, TypeTable::kHugeSize);
      ++node.next;
    }
  }

  bool isReached(FunctionId function) const { return nodes_[function].state != Node::kNew; }
  uint64_t ownSize(FunctionId function) const { return nodes_[function].ownSize; }
  uint64_t growth(FunctionId function) const { return nodes_[function].inlinedSize - nodes_[function].ownSize; }

private:
  struct Node {
    enum State : uint8_t { kNew, kOpen, kDone } state = kNew;
    std::vector<Value> calls;
    size_t next = 0;
    uint64_t ownSize = 0, inlinedSize = 0;
  };

  void enter(FunctionId id) {
    const Function& function = module_.functions[id];
    Node& node = nodes_[id];
    node.state = Node::kOpen;
    path_.push_back(id);
    for (const Block& block : function.blocks) {
      node.inlinedSize = node.ownSize += block.insts.size();
      for (const Value value : block.insts) {
        const Inst& inst = function[value];
        if (isInlined(module_, inst))
          node.calls.push_back(value);
        else if (inst.op == Op::CallIndirect)
          context_.refuse(function, value, "indirect calls are not supported",
                          "choose among direct calls with a switch");
        else if (inst.op == Op::Call && !module_.functions[inst.imm].name.starts_with("llvm."))
          context_.refuse(function, value, "@" + module_.functions[inst.imm].name + " is called but not defined",
                          "give the library that defines it with --link");
      }
    }
  }

  Context& context_;
  const Module& module_;
  std::vector<Node> nodes_;
  std::vector<FunctionId> path_;
};

class Inliner {
public:
  Inliner(const Module& module, Function& kernel) : module_(module), kernel_(kernel) {}

  void run() {
    // Stack variables stay in the entry, though calls before them split it.
    const auto isSlot = [&](Value value) { return isFixedSlot(kernel_[value]); };
    std::ranges::copy_if(kernel_.blocks[0].insts, std::back_inserter(slots_), isSlot);
    std::erase_if(kernel_.blocks[0].insts, isSlot);
    for (BlockId block = 0; block < kernel_.blocks.size(); ++block) splitAtCalls(block);
    pieces_.resize(kernel_.blocks.size());
    for (BlockId block = 0; block < kernel_.blocks.size(); ++block) {
      if (pieces_[block].followsCall) continue;
      for (BlockId& pred : kernel_.blocks[block].preds)
        if (pieces_[pred].last != kNoBlock) pred = pieces_[pred].last;
    }
    std::vector<Value>& entry = kernel_.blocks[0].insts;
    entry.insert(entry.begin(), slots_.begin(), slots_.end());
    sortBlocks(kernel_);
    rewrite(module_, kernel_, nullptr);
  }

private:
  /// Until the end, predecessor lists name a split block by its first piece, as finding it in a long list is slow.
  struct Pieces {
    BlockId last = kNoBlock;
    bool followsCall = false; // a callee's entry, whose predecessor is exact
  };

  void splitAtCalls(const BlockId first) {
    const auto calls = [&](Value value) { return isInlined(module_, kernel_[value]); };
    if (std::ranges::none_of(kernel_.blocks[first].insts, calls)) return;
    const Block whole{
        std::exchange(kernel_.blocks[first].insts, {}), {}, std::exchange(kernel_.blocks[first].succs, {})};
    BlockId block = first;
    for (const Value value : whole.insts) {
      if (calls(value))
        block = inlineCall(block, value);
      else
        kernel_.blocks[block].insts.push_back(value);
    }
    kernel_.blocks[block].succs = whole.succs;
    pieces_[first].last = block;
  }

  Value append(BlockId block, Op op, Type type, Values operands = {}, uint64_t imm = 0) {
    return kernel_.blocks[block].insts.emplace_back(kernel_.add(op, type, operands, 0, imm));
  }

  Value passArgument(BlockId block, const Parameter& param, Value argument) {
    if (param.passing != Parameter::Passing::ByVal) return argument;
    const auto alignLog2 = static_cast<uint8_t>(
        std::countr_zero(param.alignment ? param.alignment : module_.types.alignment(param.pointee)));
    const Value slot = slots_.emplace_back(
        kernel_.add(Op::Alloca, Type::pointer(kPrivateSpace), {}, 0, StackSlot{param.pointee, alignLog2}.imm()));
    const Value size = kernel_.constant(kI64, module_.types.allocSize(param.pointee));
    const Access access{.alignLog2 = alignLog2, .sourceAlignLog2 = param.alignment ? alignLog2 : uint8_t{0}};
    append(block, Op::MemCpy, kVoid, {slot, argument, size}, access.imm());
    return param.type == kernel_.type(slot) ? slot : append(block, Op::SpaceCast, param.type, {slot});
  }

  Value copySlot(FunctionId callee, Value slot) {
    const Inst inst = module_.functions[callee][slot];
    Value unshared = kNoValue;
    Value& copy =
        module_.types.allocSize(inst.slot().type) >= kSharedSlotBytes ? sharedSlots_[{callee, slot}] : unshared;
    if (!copy) copy = slots_.emplace_back(kernel_.add(Op::Alloca, inst.type, {}, 0, inst.imm));
    return copy;
  }

  /// The copy of an operand. Only constants are not there yet.
  Value copyOf(const Function& callee, Value value) {
    if (copies_[value]) return copies_[value];
    const Inst& leaf = callee[value];
    if (leaf.op == Op::Param) return arguments_[leaf.imm];
    if (leaf.op != Op::Composite) return copies_[value] = kernel_.leaf(leaf.op, leaf.type, leaf.imm);
    llvm::SmallVector<Value, 16> members;
    for (const Value member : callee.operands(leaf)) members.push_back(copyOf(callee, member));
    return copies_[value] = kernel_.composite(leaf.type, members);
  }

  /// Ends `block` with a jump to a copy of the callee. Gives the block that follows, where `call` is now a phi.
  BlockId inlineCall(BlockId block, Value call) {
    const FunctionId id = kernel_[call].imm;
    const Function& callee = module_.functions[id];
    arguments_.clear();
    for (const Parameter& param : callee.params)
      arguments_.push_back(passArgument(block, param, kernel_.operand(call, arguments_.size())));

    const BlockId base = kernel_.blocks.size(), after = base + callee.blocks.size();
    kernel_.blocks.insert(kernel_.blocks.end(), callee.blocks.begin(), callee.blocks.end());
    kernel_.addBlock();
    copies_.assign(callee.size(), kNoValue);
    for (BlockId from = 0; from < callee.blocks.size(); ++from) {
      Block& to = kernel_.blocks[base + from];
      for (BlockId& pred : to.preds) pred += base;
      for (BlockId& succ : to.succs) succ += base;
      to.insts.clear();
      for (const Value value : callee.blocks[from].insts) {
        const Inst& inst = callee[value];
        if (from == 0 && isFixedSlot(inst))
          copies_[value] = copySlot(id, value);
        else
          copies_[value] = to.insts.emplace_back(
              kernel_.add(inst.op == Op::Ret ? Op::Br : inst.op, inst.type, {}, inst.flags, inst.imm));
      }
    }

    llvm::SmallVector<Value, 8> results, operands;
    for (BlockId from = 0; from < callee.blocks.size(); ++from) {
      for (const Value value : callee.blocks[from].insts) {
        operands.clear();
        for (const Value operand : callee.operands(value)) operands.push_back(copyOf(callee, operand));
        kernel_.setLocation(copies_[value], callee.location(value));
        if (callee.op(value) == Op::Ret) {
          results.append(operands);
          kernel_.addEdge(base + from, after);
        } else {
          kernel_.setOperands(copies_[value], operands);
        }
      }
    }
    append(block, Op::Br, kVoid);
    kernel_.addEdge(block, base);
    pieces_.resize(kernel_.blocks.size());
    pieces_[base].followsCall = true;
    if (!callee.result.isVoid()) {
      kernel_[call] = {.op = Op::Phi, .type = callee.result};
      kernel_.setOperands(call, results);
      kernel_.blocks[after].insts.push_back(call);
    }
    return after;
  }

  const Module& module_;
  Function& kernel_;
  std::vector<Pieces> pieces_;
  std::vector<Value> slots_; // for the kernel's entry
  llvm::DenseMap<std::pair<FunctionId, Value>, Value> sharedSlots_;
  std::vector<Value> copies_, arguments_; // of the call at hand
};

bool isKernel(const Function& function) { return function.attributes.isKernel && !function.isDeclaration(); }

void checkGrowth(Context& context, const CallGraph& graph) {
  const std::vector<Function>& functions = context.module.functions;
  uint64_t limit = kGrowthLimit, growth = 0, most = 0;
  const Function* largest = nullptr;
  for (FunctionId id = 0; id < functions.size(); ++id) {
    limit += graph.ownSize(id) * kGrowthFactor;
    if (!isKernel(functions[id])) continue;
    growth = std::min(growth + graph.growth(id), TypeTable::kHugeSize);
    if (graph.growth(id) > most) std::tie(most, largest) = std::pair(graph.growth(id), &functions[id]);
  }
  if (growth > limit)
    context.refuse(*largest, kNoValue,
                   "inlining would add " + std::to_string(growth) + " instructions, past the limit of " +
                       std::to_string(limit) + " for this module",
                   "call large functions from fewer places, such as from a loop");
}

/// With no calls, an exported function that is no kernel cannot be in the output.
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
  CallGraph graph(context);
  for (FunctionId id = 0; id < module.functions.size(); ++id)
    if (isKernel(module.functions[id])) graph.walkFrom(id);
  if (!context.diagnostics.failed()) checkGrowth(context, graph);
  if (!context.diagnostics.failed()) reportLostExports(context, graph);
  if (context.diagnostics.failed()) return;
  for (FunctionId id = 0; id < module.functions.size(); ++id)
    if (isKernel(module.functions[id]) && graph.growth(id)) Inliner(module, module.functions[id]).run();
  dropUnusedSymbols(module);
  for (const Function& function : module.functions)
    if (!function.isDeclaration() && !function.attributes.isKernel)
      context.refuse(function, kNoValue, "the function's address is taken, and function pointers are not supported");
}

} // namespace burin
