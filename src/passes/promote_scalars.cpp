// The two cases of promotion that need no pieces, and so no sweep: a variable that is only loaded and stored whole, and
// one that is only a copy of constant memory.
#include "passes/gep_offset.h"
#include "passes/prepare.h"
#include "passes/variables.h"

#include <algorithm>

namespace burin {
namespace {

constexpr uint32_t kNoSlot = ~0U;

/// The fixed stack variables of the entry, and for each value the one that it points into.
struct Slots {
  std::vector<Value> allocas;
  std::vector<uint32_t> of;

  /// `isWanted` picks the variables. `derives` says whether an instruction points into the same one as its operand.
  Slots(const Function& function, auto isWanted, auto derives) {
    for (const Value value : function.blocks[0].insts)
      if (function[value].isFixedSlot() && isWanted(function[value].slot())) allocas.push_back(value);
    if (allocas.empty()) return;
    of.assign(function.size(), kNoSlot);
    for (uint32_t slot = 0; slot < allocas.size(); ++slot) of[allocas[slot]] = slot;
    for (const Block& block : function.blocks)
      for (const Value value : block.insts)
        if (derives(function[value])) of[value] = of[function.operand(value, 0)];
  }

  /// Visits each instruction that has a pointer into a slot, with the position of that operand and the slot.
  void forEachUse(const Function& function, auto visit) const {
    for (const Block& block : function.blocks) {
      for (const Value value : block.insts) {
        const Values operands = function.operands(value);
        for (unsigned position = 0; position < operands.size(); ++position)
          if (of[operands[position]] != kNoSlot) visit(value, position, of[operands[position]]);
      }
    }
  }
};

/// Looks through a cast. Gives the pointer if it is a leaf that points to constant memory, and otherwise kNoValue.
Value constantSource(const Module& module, const Function& function, Value pointer) {
  if (function.op(pointer) == Op::SpaceCast) pointer = function.operand(pointer, 0);
  const bool isConstant = function.type(pointer) == Type::pointer(module.target.spaces.constant);
  return isConstant && is(function.op(pointer), trait::Leaf) ? pointer : kNoValue;
}

} // namespace

void promoteScalars(Function& function) {
  const Slots slots(
      function, [](StackSlot slot) { return !slot.type.isCompound(); },
      [](const Inst& inst) { return inst.op == Op::SpaceCast; });
  if (slots.allocas.empty()) return;
  const auto typeOf = [&](uint32_t slot) { return function[slots.allocas[slot]].slot().type; };
  std::vector<bool> stays(slots.allocas.size());
  slots.forEachUse(function, [&](Value user, unsigned position, uint32_t slot) {
    const Inst& inst = function[user];
    if (inst.op == Op::SpaceCast || inst.op == Op::Renew) return;
    const bool isAccess = (inst.op == Op::Load || inst.op == Op::Store) && position == 0 && inst.access().isPlain();
    if (!isAccess || function.accessedType(inst) != typeOf(slot)) stays[slot] = true;
  });

  std::vector<Variable> variables;
  std::vector<uint32_t> variableOf(stays.size());
  for (uint32_t slot = 0; slot < stays.size(); ++slot) {
    variableOf[slot] = variables.size();
    if (!stays[slot]) variables.push_back({kNoValue, function.undef(typeOf(slot))});
  }
  addAddresses(function, variables);
  const auto isPromoted = [&](Value pointer) { return slots.of[pointer] != kNoSlot && !stays[slots.of[pointer]]; };
  for (Block& block : function.blocks) {
    std::erase_if(block.insts, isPromoted);
    for (const Value value : block.insts) {
      Inst& inst = function[value];
      if ((inst.op != Op::Load && inst.op != Op::Store && inst.op != Op::Renew) || !isPromoted(inst.in[0])) continue;
      const Variable& variable = variables[variableOf[slots.of[inst.in[0]]]];
      if (inst.op == Op::Renew) inst = {.op = Op::Store, .count = 2, .in = {kNoValue, variable.initial}};
      inst.in[0] = variable.address;
    }
  }
  convertToSsa(function, variables);
}

void readConstantsInPlace(const Module& module, Function& function) {
  const auto derives = [](const Inst& inst) {
    return (inst.op == Op::SpaceCast || inst.op == Op::Gep) && !inst.type.isVector();
  };
  const Slots slots(function, [](StackSlot slot) { return slot.type.isAggregate(); }, derives);
  if (slots.allocas.empty()) return;
  struct Copy {
    Value instruction = kNoValue, source = kNoValue;
    uint8_t alignLog2 = 0;
    bool isNeeded = false;         // the variable is more than one whole copy of `source`
    bool resistsPromotion = false; // it has a run-time index, or is too large
  };
  std::vector<Copy> copies(slots.allocas.size());
  slots.forEachUse(function, [&](Value user, unsigned position, uint32_t slot) {
    const Inst& inst = function[user];
    Copy& copy = copies[slot];
    copy.resistsPromotion |= inst.op == Op::Gep && !asConstantOffset(module.types, function, inst);
    if (derives(inst) || inst.op == Op::Renew) return;
    if ((inst.op != Op::Load && inst.op != Op::MemCpy) || !inst.access().isPlain()) {
      copy.isNeeded = true;
    } else if (inst.op == Op::MemCpy && position == 0) {
      const Value start = function.op(inst.in[0]) == Op::SpaceCast ? function.operand(inst.in[0], 0) : inst.in[0];
      const uint64_t bytes = module.types.allocSize(function[slots.allocas[slot]].slot().type);
      const Value source = constantSource(module, function, inst.in[1]);
      const bool isWhole = start == slots.allocas[slot] && function.isConst(inst.in[2], bytes);
      const bool isNeeded = copy.isNeeded || copy.instruction || !isWhole || !source;
      copy = {user, source, inst.access().sourceAlignLog2, isNeeded,
              copy.resistsPromotion || bytes > kMaxTransferBytes};
    }
  });

  const auto copyAt = [&](Value pointer) -> const Copy* {
    if (slots.of[pointer] == kNoSlot) return nullptr;
    const Copy& copy = copies[slots.of[pointer]];
    if (!copy.source || copy.isNeeded) return nullptr;
    // Arguments that can be promoted are better loaded together, where the copy stands.
    return copy.resistsPromotion || function.op(copy.source) != Op::Param ? &copy : nullptr;
  };
  if (std::ranges::none_of(slots.allocas, copyAt)) return;
  const Type stack = Type::pointer(module.target.spaces.stack);
  for (Block& block : function.blocks) {
    std::erase_if(block.insts, [&](Value value) {
      const Inst& inst = function[value];
      if (inst.op == Op::Alloca) return copyAt(value) != nullptr;
      return (inst.op == Op::Renew || inst.op == Op::MemCpy) && copyAt(inst.in[0]);
    });
    for (const Value value : block.insts) {
      Inst& inst = function[value];
      if (inst.op != Op::Load && inst.op != Op::MemCpy && !derives(inst)) continue;
      Value& pointer = function.operands(inst)[inst.op == Op::MemCpy ? 1 : 0]; // the one that is read through
      const Copy* copy = copyAt(pointer);
      if (!copy) continue;
      if (function.op(pointer) == Op::Alloca) pointer = copy->source;
      if (derives(inst)) {
        if (inst.type == stack) inst.type = function.type(copy->source);
        continue;
      }
      Access access = inst.access();
      if (inst.op == Op::Load) access.alignLog2 = std::min(access.alignLog2, copy->alignLog2);
      access.sourceAlignLog2 = std::min<uint8_t>(access.sourceAlignLog2, copy->alignLog2);
      access.aliasScopes = 0;
      inst.imm = access.imm();
    }
  }
}

} // namespace burin
