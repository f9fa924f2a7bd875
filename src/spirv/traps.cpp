// Traps, where there is no instruction for them: the work-item leaves its kernel.
//
// A trap becomes a return. A callee that may trap gets one more parameter, the address of a flag which it sets as it
// leaves, and which its caller tests after the call. Where the signature must stay, calls go to a copy.
#include "spirv/emit.h"
#include "spirv/target.h"

#include <llvm/ADT/STLExtras.h>

namespace burin::spirv {
namespace {

constexpr Access kFlagAccess{.alignLog2 = log2OfAlignment(sizeof(uint32_t))};

/// A function in the call graph.
struct Node {
  llvm::SmallVector<FunctionId, 2> callers;
  bool mayTrap = false, isPointedTo = false;
  FunctionId flagged = 0; // the form of it that takes a flag, if it is called and may trap
};

/// A node for each function; none if nothing traps.
std::vector<Node> findTraps(const Module& module) {
  std::vector<Node> nodes(module.functions.size());
  std::vector<FunctionId> work;
  for (FunctionId id = 0; id < nodes.size(); ++id) {
    const Function& function = module.functions[id];
    for (const Block& block : function.blocks) {
      for (const Value value : block.insts) {
        if (function.op(value) == Op::Call) nodes[function[value].imm].callers.push_back(id);
        if (function.op(value) == Op::Trap) work.push_back(id);
      }
    }
  }
  if (work.empty()) return {};
  while (!work.empty()) {
    Node& node = nodes[work.back()];
    work.pop_back();
    if (!std::exchange(node.mayTrap, true)) llvm::append_range(work, node.callers);
  }
  const auto findAddresses = [&](const ValueGraph& graph) {
    for (Value value = 1; value < graph.size(); ++value)
      if (graph.op(value) == Op::FunctionAddress) nodes[graph[value].imm].isPointedTo = true;
  };
  findAddresses(module.initializers);
  std::ranges::for_each(module.functions, findAddresses);
  return nodes;
}

FunctionId addPrivateCopy(Module& module, FunctionId id) {
  Function copy = module.functions[id];
  copy.name += ".trapping";
  copy.linkage = Linkage::Internal;
  copy.attributes.isKernel = false;
  copy.ruleLog = nullptr;
  std::erase_if(copy.annotations, [](const Annotation& each) { return !each.value; }); // those of the symbol itself
  module.functions.push_back(std::move(copy));
  return module.functions.size() - 1;
}

/// Makes one function return at its traps, and after each call that has trapped.
class Leaver {
public:
  Leaver(const Module& module, Function& function, std::span<const Node> nodes)
      : function_(function), nodes_(nodes), flagType_(Type::pointer(module.target.spaces.stack)) {}

  void run(bool takesFlag) {
    const BlockId count = function_.blocks.size();
    exit_ = function_.addBlock();
    if (takesFlag) {
      function_.params.push_back({.type = flagType_, .name = "trapped"});
      function_.attributes.writesMemory = true;
      flag_ = function_.param(function_.params.size() - 1);
      append(exit_, Op::Store, kVoid, {flag_, function_.constant(kI32, 1)}, kFlagAccess.imm());
    }
    if (function_.result.isVoid())
      append(exit_, Op::Ret, kVoid);
    else
      append(exit_, Op::Ret, kVoid, {function_.undef(function_.result)});

    std::vector<BlockId> lastPieces(count);
    for (BlockId block = 0; block < count; ++block) lastPieces[block] = split(block);
    for (BlockId block = 0; block < count; ++block) {
      for (BlockId& pred : function_.blocks[block].preds) pred = lastPieces[pred];
      dropFormerPreds(function_, block);
    }
    if (flag_ && !takesFlag) { // the flag is its own variable, which passFlag has made
      const Value clear = function_.add(Op::Store, kVoid, {flag_, function_.constant(kI32, 0)}, 0, kFlagAccess.imm());
      function_.blocks[0].insts.insert(function_.blocks[0].insts.begin(), {flag_, clear});
    }
    sortBlocks(function_);
  }

private:
  Value append(BlockId block, Op op, Type type, Values operands = {}, uint64_t imm = 0) {
    return function_.blocks[block].insts.emplace_back(function_.add(op, type, operands, 0, imm));
  }

  BlockId leaveFrom(BlockId block) {
    append(block, Op::Br, kVoid);
    function_.addEdge(block, exit_);
    return block;
  }

  void passFlag(Value call) {
    if (!flag_) flag_ = function_.add(Op::Alloca, flagType_, {}, 0, StackSlot{kI32, kFlagAccess.alignLog2}.imm());
    const Values given = function_.operands(call);
    llvm::SmallVector<Value, 8> arguments(given.begin(), given.end());
    arguments.push_back(flag_);
    function_.setOperands(call, arguments);
    function_[call].imm = nodes_[function_[call].imm].flagged;
  }

  /// Gives the block in which the work goes on if the flag is clear.
  BlockId testFlag(BlockId block) {
    const Value flag = append(block, Op::Load, kI32, {flag_}, kFlagAccess.imm());
    append(block, Op::CondBr, kVoid, {append(block, Op::Eq, kI1, {flag, function_.constant(kI32, 0)})});
    const BlockId next = function_.addBlock();
    function_.addEdge(block, next);
    function_.addEdge(block, exit_);
    return next;
  }

  /// Gives the last piece of the block. Its old successors still name the first.
  BlockId split(BlockId block) {
    const std::vector<Value> insts = std::exchange(function_.blocks[block].insts, {});
    const auto succs = std::exchange(function_.blocks[block].succs, {});
    for (size_t i = 0; i < insts.size(); ++i) {
      const Value value = insts[i];
      if (function_.op(value) == Op::Trap) return leaveFrom(block);
      function_.blocks[block].insts.push_back(value);
      if (function_.op(value) != Op::Call || !nodes_[function_[value].imm].mayTrap) continue;
      passFlag(value);
      if (function_.op(insts[i + 1]) == Op::Unreachable) return leaveFrom(block);
      block = testFlag(block);
    }
    function_.blocks[block].succs = succs;
    return block;
  }

  Function& function_;
  std::span<const Node> nodes_;
  const Type flagType_;
  Value flag_ = kNoValue;
  BlockId exit_ = kNoBlock;
};

bool callsIndirectly(const Function& function) { return function.has(Op::CallIndirect); }

} // namespace

void leaveAtTraps(Context& context) {
  Module& module = context.module;
  if (module.target.has(Target::kKernels) && isNamed(context.settings, "SPV_KHR_abort")) return;
  std::vector<Node> nodes = findTraps(module);
  const bool hasIndirectCalls = !nodes.empty() && std::ranges::any_of(module.functions, callsIndirectly);
  for (FunctionId id = 0; id < nodes.size(); ++id) {
    Node& node = nodes[id];
    const Function& function = module.functions[id];
    if (!node.mayTrap) continue;
    if (node.isPointedTo && hasIndirectCalls && !function.attributes.isKernel)
      context.diagnostics.report(Severity::Warning, module, function, kNoValue,
                                 "when this function is called through a pointer, a trap leaves only the function; "
                                 "to stop the kernel needs SPV_KHR_abort",
                                 enabling("SPV_KHR_abort"));
    const bool keepsSignature =
        function.attributes.isKernel || function.linkage != Linkage::Internal || node.isPointedTo;
    if (!node.callers.empty()) node.flagged = keepsSignature ? addPrivateCopy(module, id) : id;
  }
  for (FunctionId id = 0; id < nodes.size(); ++id) {
    if (!nodes[id].mayTrap) continue;
    const bool isCalled = !nodes[id].callers.empty();
    if (isCalled) Leaver(module, module.functions[nodes[id].flagged], nodes).run(/*takesFlag=*/true);
    if (!isCalled || nodes[id].flagged != id) Leaver(module, module.functions[id], nodes).run(/*takesFlag=*/false);
  }
}

} // namespace burin::spirv
