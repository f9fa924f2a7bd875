#include "import/source/body.h"

#include "import/source/intrinsics.h"
#include "import/source/typing.h"

namespace burin::source {

void Body::begin(Symbol& next) {
  function = &next;
  suspect = kNowhere;
  instructions.clear();
  blocks.clear();
  arena_.Reset();
  module.budget.charge(next.type->parameters().size() * sizeof(Local));
  locals.assign(1, {});
  for (const Type* parameter : next.type->parameters()) locals.push_back({parameter, {}, Local::kArgument});
}

void Body::startBlock(Ref block) {
  block_ = block.index();
  blocks[block_].first = instructions.size();
}

uint32_t Body::append(const Instruction& instruction) {
  module.budget.charge(sizeof instruction);
  const uint32_t index = instructions.size();
  suspect = index;
  Instruction& added = instructions.emplace_back(instruction);
  const llvm::MutableArrayRef<Ref> operands = copyTo(arena_, instruction.operands);
  added.operands = operands;
  added.block = block_;
  blocks[block_].end = index + 1;
  checkTypes(module, this, added);
  if (Symbol* callee = calleeOf(added); callee && callee->hasReservedName()) {
    if (!callee->spelledToday) identifyIntrinsic(module, *callee);
    require(added.stated == callee->type, "the call does not match the declaration of its intrinsic");
    if (callee->oldSpelling) return upgradeLast(*callee->oldSpelling);
    operands.back() = callee->spelledToday->address; // the callee
    checkIntrinsicCall(*this, added);
  }
  suspect = kNowhere;
  return index;
}

uint32_t Body::upgradeLast(const OldSpelling& spelling) {
  const Instruction old = instructions.back();
  instructions.pop_back();
  try {
    return appendUpgraded(*this, old, spelling);
  } catch (const Failure&) { // the message quotes the call as the input has it
    suspect = instructions.size();
    instructions.push_back(old);
    throw;
  }
}

Ref Body::define(uint32_t instruction, Ref awaited) {
  Instruction& defining = instructions[instruction];
  const Ref result = awaited ? awaited : addLocal(defining.type);
  Local& local = locals[result.index()];
  if (local.type != defining.type) {
    suspect = instruction;
    reject("the result is " + spell(defining.type) + ", but an earlier use takes it for " + spell(local.type));
  }
  local.definition = instruction;
  defining.result = result.index();
  return result;
}

Ref Body::appendCast(Opcode op, Ref value, const Type* type, uint32_t position) {
  return define(append(Instruction{.op = op, .type = type, .operands = value, .position = position}));
}

} // namespace burin::source
