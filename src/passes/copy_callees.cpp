#include "passes/copy_callees.h"

#include "ir/cfg.h"

#include <llvm/ADT/DenseMap.h>

#include <algorithm>

namespace burin {
namespace {

class Copier {
public:
  Copier(const Module& module, Function& root, llvm::function_ref<bool(FunctionId)> isCopied)
      : module_(module), root_(root), isCopied_(isCopied) {}

  void run() {
    // Stack variables stay in the entry, though calls before them split it.
    const auto isSlot = [&](Value value) { return root_[value].isFixedSlot(); };
    std::ranges::copy_if(root_.blocks[0].insts, std::back_inserter(slots_), isSlot);
    std::erase_if(root_.blocks[0].insts, isSlot);
    for (const Value slot : slots_)
      if (const uint32_t origin = root_[slot].slot().origin) sharedSlots_[{kByOrigin, origin}] = slot;
    for (const bool repeats : blocksThatRepeat(root_)) pieces_.push_back({.repeats = repeats});

    for (BlockId block = 0; block < root_.blocks.size(); ++block) copyCalleesOf(block);
    for (BlockId block = 0; block < root_.blocks.size(); ++block) {
      if (pieces_[block].followsCall) continue;
      for (BlockId& pred : root_.blocks[block].preds)
        if (pieces_[pred].last != kNoBlock) pred = pieces_[pred].last;
    }
    std::vector<Value>& entry = root_.blocks[0].insts;
    entry.insert(entry.begin(), slots_.begin(), slots_.end());
    sortBlocks(root_);
  }

private:
  /// In a key of sharedSlots_, says that the other half is a StackSlot::origin. DenseMap reserves the two ids above it.
  static constexpr FunctionId kByOrigin = ~0U - 2;

  /// Until the end, predecessor lists name a split block by its first piece, as finding it in a long list is slow.
  struct Pieces {
    BlockId last = kNoBlock;  // none if the block is not split
    bool followsCall = false; // a callee's entry, whose predecessor is exact
    bool repeats = false;     // it may run more than once
  };

  void copyCalleesOf(const BlockId first) {
    const auto calls = [&](Value value) {
      return callsDefinition(module_, root_[value]) && isCopied_(root_[value].imm);
    };
    if (std::ranges::none_of(root_.blocks[first].insts, calls)) return;
    const auto succs = std::exchange(root_.blocks[first].succs, {});
    pending_.assign(root_.blocks[first].insts.rbegin(), root_.blocks[first].insts.rend());
    root_.blocks[first].insts.clear();
    repeats_ = pieces_[first].repeats;
    for (block_ = first; !pending_.empty();) {
      const Value value = pending_.back();
      pending_.pop_back();
      if (calls(value))
        copyCallee(value);
      else
        root_.blocks[block_].insts.push_back(value);
    }
    root_.blocks[block_].succs = succs;
    pieces_[first].last = block_;
  }

  Value append(Op op, Type type, Values operands = {}, uint64_t imm = 0) {
    return root_.blocks[block_].insts.emplace_back(root_.add(op, type, operands, 0, imm));
  }

  /// A byval argument is copied to a stack variable of its own.
  Value passArgument(const Parameter& param, Value argument) {
    if (param.passing != Parameter::Passing::ByVal) return argument;
    const auto alignLog2 = static_cast<uint8_t>(
        std::countr_zero(param.alignment ? param.alignment : module_.types.alignment(param.pointee)));
    const Type pointer = Type::pointer(module_.target.spaces.stack);
    const Value slot =
        slots_.emplace_back(root_.add(Op::Alloca, pointer, {}, 0, StackSlot{param.pointee, alignLog2}.imm()));
    const Value size = root_.constant(kI64, module_.types.allocSize(param.pointee));
    const Access access{.alignLog2 = alignLog2, .sourceAlignLog2 = param.alignment ? alignLog2 : uint8_t{0}};
    append(Op::MemCpy, kVoid, {slot, argument, size}, access.imm());
    return param.type == pointer ? slot : append(Op::SpaceCast, param.type, {slot});
  }

  Value copySlot(FunctionId callee, Value slot) {
    const Inst inst = module_.functions[callee][slot];
    const uint32_t origin = inst.slot().origin;
    const bool isLarge = module_.types.allocSize(inst.slot().type) >= kSharedSlotBytes;
    const std::pair key = origin ? std::pair(kByOrigin, origin) : std::pair(callee, slot);
    Value unshared = kNoValue;
    Value& copy = isLarge ? sharedSlots_[key] : unshared;
    const bool wasUsed = repeats_ || copy; // by an earlier round of a loop, or an earlier call
    if (!copy) copy = slots_.emplace_back(root_.add(Op::Alloca, inst.type, {}, 0, inst.imm));
    if (wasUsed && module_.target.has(Target::kFullyOptimised)) append(Op::Renew, kVoid, {copy});
    return copy;
  }

  /// A callee's scopes hold for one call, so they are lost where it is made again and again.
  void copyScopes(const AliasScopes& scopes) {
    scopeRows_.assign(scopes.rows.size() + 1, 0);
    const uint32_t shift = root_.aliasScopes.used;
    if (repeats_ || !scopes.used || shift + scopes.used > AliasScopes::kMaxScopes) return;
    root_.aliasScopes.used += scopes.used;
    for (size_t row = 1; row < scopeRows_.size(); ++row)
      scopeRows_[row] = root_.aliasScopes.add({scopes[row].within << shift, scopes[row].apartFrom << shift});
  }

  /// With no operands yet.
  Value copyInstruction(const Function& callee, Value value) {
    Inst inst = callee[value];
    if (is(inst.op, trait::Accesses)) {
      Access access = inst.access();
      access.aliasScopes = scopeRows_[access.aliasScopes];
      inst.imm = access.imm();
    }
    copies_[value] = root_.add(inst.op == Op::Ret ? Op::Br : inst.op, inst.type, {}, inst.flags, inst.imm);
    root_.setLocation(copies_[value], callee.location(value));
    return copies_[value];
  }

  /// Valid until the next call.
  Values copyOperands(const Function& callee, Value value) {
    operands_.clear();
    for (const Value operand : callee.operands(value))
      operands_.push_back(callee.op(operand) == Op::Param ? arguments_[callee[operand].imm]
                                                          : root_.copyOfLeaf(callee, operand, copies_));
    return std::span<const Value>(operands_);
  }

  void copyCallee(Value call) {
    const FunctionId id = root_[call].imm;
    const Function& callee = module_.functions[id];
    root_.attributes.isOptimised &= callee.attributes.isOptimised;
    arguments_.clear();
    for (const Parameter& param : callee.params)
      arguments_.push_back(passArgument(param, root_.operand(call, arguments_.size())));
    copies_.assign(callee.size(), kNoValue);
    copyScopes(callee.aliasScopes);
    for (const Value value : callee.blocks[0].insts)
      if (callee[value].isFixedSlot()) copies_[value] = copySlot(id, value);
    if (callee.op(callee.blocks[0].terminator()) == Op::Ret)
      copyLine(callee, call);
    else
      copyBlocks(callee, call);
  }

  /// A callee of one block needs no block of its own. The call becomes a cast that does nothing, so that its users need
  /// no change.
  void copyLine(const Function& callee, Value call) {
    const std::span<const Value> insts = callee.blocks[0].insts;
    const auto first = std::ssize(pending_);
    for (const Value value : insts.first(insts.size() - 1)) {
      if (copies_[value]) continue; // a stack variable
      pending_.push_back(copyInstruction(callee, value));
      root_.setOperands(pending_.back(), copyOperands(callee, value));
    }
    if (!callee.result.isVoid()) {
      const Value result = copyOperands(callee, insts.back())[0];
      root_[pending_.emplace_back(call)] = {.op = Op::Bitcast, .type = callee.result, .count = 1, .in = {result}};
    }
    std::reverse(pending_.begin() + first, pending_.end());
  }

  /// Ends the block with a jump to a copy of the callee, and goes on in a new one, where the call is now a phi.
  void copyBlocks(const Function& callee, Value call) {
    const BlockId base = root_.blocks.size(), after = base + callee.blocks.size();
    root_.blocks.resize(after + 1);
    for (const bool repeats : blocksThatRepeat(callee)) pieces_.push_back({.repeats = repeats_ || repeats});
    pieces_.push_back({.repeats = repeats_});
    for (BlockId index = 0; index < callee.blocks.size(); ++index) {
      const Block& from = callee.blocks[index];
      Block& to = root_.blocks[base + index];
      to.unrollHint = from.unrollHint;
      for (const BlockId pred : from.preds) to.preds.push_back(base + pred);
      for (const BlockId succ : from.succs) to.succs.push_back(base + succ);
      to.insts.reserve(from.insts.size());
      for (const Value value : from.insts)
        if (!copies_[value]) to.insts.push_back(copyInstruction(callee, value));
    }

    llvm::SmallVector<Value, 8> results;
    for (BlockId index = 0; index < callee.blocks.size(); ++index) {
      for (const Value value : callee.blocks[index].insts) {
        const Values operands = copyOperands(callee, value);
        if (callee.op(value) == Op::Ret) {
          results.append(operands.begin(), operands.end());
          root_.addEdge(base + index, after);
        } else {
          root_.setOperands(copies_[value], operands);
        }
      }
    }
    append(Op::Br, kVoid);
    root_.addEdge(block_, base);
    pieces_[base].followsCall = true;
    block_ = after;
    if (callee.result.isVoid()) return;
    root_[call] = {.op = Op::Phi, .type = callee.result};
    root_.setOperands(call, results);
    root_.blocks[after].insts.push_back(call);
  }

  const Module& module_;
  Function& root_;
  llvm::function_ref<bool(FunctionId)> isCopied_;
  std::vector<Pieces> pieces_;
  std::vector<Value> slots_;                                        // for the root's entry
  llvm::DenseMap<std::pair<FunctionId, Value>, Value> sharedSlots_; // by callee and its slot, or by origin

  // Of the block at hand.
  BlockId block_ = 0;
  bool repeats_ = false;
  std::vector<Value> pending_; // what is yet to be placed, last first

  // Of the call at hand.
  std::vector<Value> copies_, arguments_, operands_;
  std::vector<uint8_t> scopeRows_; // the root's row for each of the callee's
};

} // namespace

bool needsCall(const Function& function, const Block& block, const Inst& inst) {
  if (inst.op == Op::Alloca) return &block != function.blocks.data() || (inst.count && !function.isConst(inst.in[0]));
  return inst.op == Op::InlineAsm && function.attributes.noInline;
}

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

void copyCallees(const Module& module, Function& root, llvm::function_ref<bool(FunctionId)> isCopied) {
  Copier(module, root, isCopied).run();
}

} // namespace burin
