#include "passes/optimiser/duplicate.h"

#include "ir/lookup.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

namespace burin {
namespace {

/// Each copy of a block is one more operand for the phis of its successors.
constexpr size_t kMaxPreds = 64, kMaxPhis = 256;

} // namespace

Demotion::Demotion(Function& function, const Dominators& dominators, std::span<const BlockId> regions)
    : function_(function) {
  struct Use {
    Value user;
    unsigned position;
    BlockId block; // for a phi, the predecessor
  };
  const std::vector<BlockId> homes = function.locateValues();
  std::vector<Use> uses;
  std::vector<Value> demoted;
  llvm::DenseMap<Value, uint32_t> variableOf;
  for (BlockId block = 0; block < function.blocks.size(); ++block) {
    for (const Value user : function.blocks[block].insts) {
      const Values operands = function.operands(user);
      for (unsigned position = 0; position < operands.size(); ++position) {
        const BlockId home = homes[operands[position]];
        if (home == kNoBlock || regions[home] == kNoBlock) continue;
        const BlockId at = function.op(user) == Op::Phi ? function.blocks[block].preds[position] : block;
        if (regions[at] == regions[home]) continue;
        uses.push_back({user, position, at});
        if (variableOf.try_emplace(operands[position], demoted.size()).second) demoted.push_back(operands[position]);
      }
    }
  }
  for (const Value value : demoted) variables_.push_back({kNoValue, function.undef(function.type(value))});
  addAddresses(function, variables_);

  std::vector<std::vector<Value>> atStart(function.blocks.size());
  for (const auto [user, position, block] : uses) {
    const Value value = function.operand(user, position);
    const Value load = function.add(Op::Load, function.type(value), {variables_[variableOf[value]].address});
    function.operands(user)[position] = load;
    atStart[block].push_back(load);
  }
  for (BlockId block = 0; block < atStart.size(); ++block) {
    if (atStart[block].empty()) continue;
    std::vector<Value>& insts = function.blocks[block].insts;
    insts.insert(insts.begin() + function.phis(block).size(), atStart[block].begin(), atStart[block].end());
  }
  for (size_t index = 0; index < demoted.size(); ++index) {
    const auto [address, undefined] = variables_[index];
    const BlockId home = homes[demoted[index]];
    // A store of undef before the region keeps the variable's phis to the part of the function that follows it.
    const BlockId before = dominators.parent(regions[home]);
    function.blocks[before].addBeforeTerminator(function.add(Op::Store, kVoid, {address, undefined}));
    function.blocks[home].addBeforeTerminator(function.add(Op::Store, kVoid, {address, demoted[index]}));
  }
}

void Demotion::finish() {
  sortBlocks(function_);
  convertToSsa(function_, variables_);
}

void addPredecessorLike(Function& function, BlockId block, BlockId copy, BlockId original,
                        llvm::function_ref<Value(Value)> copyOf) {
  const unsigned place = function.blocks[block].predIndex(original);
  llvm::SmallVector<Value, 8> operands;
  for (const Value phi : function.phis(block)) {
    operands.assign(function.operands(phi).begin(), function.operands(phi).end());
    operands.push_back(copyOf(operands[place]));
    function.setOperands(phi, operands);
  }
  function.blocks[block].preds.push_back(copy);
}

BlockId copyBlockFor(Function& function, BlockId block, std::span<const BlockId> preds, BlockId only) {
  const BlockId copy = function.addBlock();
  const Block& from = function.blocks[block];
  Block& to = function.blocks[copy];
  llvm::SmallDenseMap<Value, Value, 16> copies;
  llvm::SmallVector<Value, 8> operands;
  for (const Value value : from.insts) {
    const Inst inst = only != kNoBlock && value == from.terminator() ? Inst{.op = Op::Br} : function[value];
    operands.clear();
    if (inst.op == Op::Phi)
      for (const BlockId pred : preds) operands.push_back(function.operand(value, from.predIndex(pred)));
    else
      for (const Value operand : function.operands(inst)) operands.push_back(lookupOr(copies, operand, operand));
    copies[value] = to.insts.emplace_back(function.add(inst.op, inst.type, operands, inst.flags, inst.imm));
    function.setLocation(to.insts.back(), function.location(value));
  }
  for (const BlockId succ : from.succs) {
    if (only != kNoBlock && succ != only) continue;
    addPredecessorLike(function, succ, copy, block, [&](Value value) { return lookupOr(copies, value, value); });
    to.succs.push_back(succ);
  }
  // The copy takes the block's place among the successors, since the terminator goes by their order.
  for (const BlockId pred : preds) {
    auto& succs = function.blocks[pred].succs;
    const auto place = std::ranges::find(succs, block) - succs.begin();
    removeEdge(function, pred, block);
    succs.insert(succs.begin() + place, copy);
    to.preds.push_back(pred);
  }
  return copy;
}

bool dependsOnCompany(const Module& module, const Inst& inst) {
  if (is(inst.op, trait::Accesses)) return inst.op == Op::Fence || !inst.access().isPlain();
  if (inst.op == Op::Call) {
    const Function& callee = module.functions[inst.imm];
    return callee.attributes.convergent || callee.attributes.intrinsic.empty() || callee.attributes.writesMemory;
  }
  return is(inst.op, trait::Convergent) || inst.op == Op::CallIndirect || inst.op == Op::InlineAsm;
}

bool isShortToCopy(const Module& module, const Function& function, BlockId block, unsigned limit) {
  const Block& own = function.blocks[block];
  const auto isCrowded = [&](BlockId each) {
    return function.blocks[each].preds.size() > kMaxPreds || function.phis(each).size() > kMaxPhis;
  };
  if (own.succs.size() > kMaxPreds || isCrowded(block) || llvm::any_of(own.succs, isCrowded)) return false;
  unsigned cost = 0;
  for (const Value value : own.insts) {
    const Inst& inst = function[value];
    if (inst.op != Op::Phi && !is(inst.op, trait::Terminator)) ++cost;
    if (cost > limit || inst.op == Op::Alloca || dependsOnCompany(module, inst)) return false;
  }
  return true;
}

} // namespace burin
