// Blocks and instructions, copied in reverse post-order so that only phis refer ahead.
#include "import/translate/translator.h"

namespace burin::import {
namespace {

/// What LLVM's data layouts prefer for a variable: a struct gets 8 bytes at least.
uint64_t preferredAlignment(const TypeTable& types, Type type) {
  while (type.kind() == TypeKind::Array) type = types.memberType(type, 0);
  return std::max<uint64_t>(types.alignment(type), type.kind() == TypeKind::Struct ? 8 : 1);
}

} // namespace

void FunctionTranslator::run() {
  function_.blocks = std::move(flow_.blocks);
  places_.resize(function_.blocks.size());
  if (body_.function->convention == source::kAmdgpuKernel) ldsFills_ = findLdsFills(parent_);
  startHints();
  const size_t likelyConstants = body_.instructions.size() / 4 + 16;
  function_.reserve(body_.instructions.size() + function_.params.size() + likelyConstants);
  locals_.resize(body_.locals.size());
  for (unsigned index = 0; index < function_.params.size(); ++index)
    locals_[source::Body::argument(index).index()] = function_.param(index);
  for (BlockId block = 0; block < flow_.order.size(); ++block) translateBlock(block);
  for (BlockId block = 0; block < flow_.order.size(); ++block) completePhis(block);
  parent_.currentInstruction = nullptr;
  std::vector<Value>& entry = function_.blocks[0].insts;
  entry.insert(entry.begin(), expressions_.begin(), expressions_.end());
}

void FunctionTranslator::translateBlock(BlockId block) {
  const llvm::ArrayRef<Instruction> instructions = body_.instructionsOf(flow_.order[block]);
  destination_ = &function_.blocks[block].insts;
  destination_->reserve(instructions.size());
  const bool keepsAnnotations = target().has(Target::kCompiledAgain);
  for (const Instruction& from : instructions) {
    parent_.currentInstruction = &from;
    const size_t first = destination_->size();
    if (from.isTerminator()) {
      terminator(block, from);
      if (keepsHints_) noteLoopHint(block, from);
    } else if (const Value result = instruction(from); result && from.result) {
      locals_[from.result] = result;
      if (keepsHints_ && !from.attachments.empty()) noteRange(from, result);
      const bool keepsName = parent_.options.keepAllNames || (keepsAnnotations && from.op == Opcode::Alloca);
      if (keepsName && destination_->size() > first)
        if (const std::string_view name = body_.locals[from.result].name; !name.empty())
          function_.valueNames.emplace_back(result, name);
    }
    if (keepsAnnotations && !from.attachments.empty() && destination_->size() > first) annotate(from);
    const uint8_t ldsFills = ldsFills_.empty() ? 0 : ldsFills_[&from - body_.instructions.data()];
    if ((!from.location.line && !ldsFills) || destination_->size() == first) continue;
    SourceLocation location = parent_.location(from);
    location.ldsFills = ldsFills;
    for (const Value made : std::span(*destination_).subspan(first)) function_.setLocation(made, location);
  }
}

/// Gives each phi its operands, in the order of the block's predecessors. The phis are the first of the block's values.
void FunctionTranslator::completePhis(BlockId block) {
  const Instruction* phi = body_.instructionsOf(flow_.order[block]).data();
  if (phi->op != Opcode::Phi) return;
  const Block& to = function_.blocks[block];
  for (unsigned place = 0; place < to.preds.size(); ++place) places_[to.preds[place]] = place;
  llvm::SmallVector<Value, 8> operands(to.preds.size());
  for (const Value* next = to.insts.data(); phi->op == Opcode::Phi; ++phi) {
    parent_.currentInstruction = phi;
    for (size_t index = 0; index < phi->operands.size(); index += 2)
      if (const BlockId pred = flow_.ids[phi->operands[index + 1].index()]; pred != kNoBlock)
        operands[places_[pred]] = operand(*phi, index);
    function_.setOperands(*next++, operands);
  }
}

/// The operation follows from the count of distinct successors: a branch or a switch that has only one is a jump.
void FunctionTranslator::terminator(BlockId block, const Instruction& instruction) {
  const auto& succs = function_.blocks[block].succs;
  llvm::SmallVector<Value, 8> operands;
  if (succs.size() > 1 || (instruction.op == Opcode::Ret && !instruction.operands.empty()))
    operands.push_back(operand(instruction, 0));
  if (succs.size() > 1 && instruction.op == Opcode::Switch) {
    for (unsigned place = 0; place < succs.size(); ++place) places_[succs[place]] = place;
    for (size_t index = 2; index < instruction.operands.size(); index += 2) { // past the selector and the default
      const BlockId succ = flow_.ids[instruction.operands[index + 1].index()];
      operands.append({operand(instruction, index), graph_.constant(kI32, places_[succ])});
    }
  }
  const Op leaves = instruction.op == Opcode::Ret ? Op::Ret : Op::Unreachable;
  const Op chooses = instruction.op == Opcode::Switch ? Op::Switch : Op::CondBr;
  emit(succs.empty() ? leaves : succs.size() == 1 ? Op::Br : chooses, kVoid, operands);
}

Value FunctionTranslator::instruction(const Instruction& instruction) {
  switch (instruction.op) {
  case Opcode::Phi: return emit(Op::Phi, typeOf(instruction), {}, flagsOf(instruction));
  case Opcode::Call: return target().has(Target::kShaders) ? convergentCall(instruction) : call(instruction);
  case Opcode::Alloca: return stackSlot(instruction);
  case Opcode::Load:
  case Opcode::Store:
  case Opcode::AtomicRmw:
  case Opcode::CmpXchg:
  case Opcode::Fence: return memory(instruction);
  default: return operation(instruction);
  }
}

Value FunctionTranslator::stackSlot(const Instruction& alloca) {
  TypeTable& types = parent_.module.types;
  StackSlot slot{parent_.type(alloca.stated), alloca.access.alignLog2};
  if (!alloca.hasAlignment) slot.alignLog2 = std::countr_zero(preferredAlignment(types, slot.type));
  llvm::SmallVector<Value, 1> count;
  if (const Constant* known = input_.integerIn(alloca.operands[0]); !known)
    count.push_back(operand(alloca, 0));
  else if (known->limited() != 1)
    slot.type = types.arrayOf(slot.type, known->limited());
  const Type type = typeOf(alloca);
  // IR written for no particular target has its stack in the generic space. Shaders have no such space.
  const MemorySpaces spaces = target().spaces;
  if (type.space() != spaces.generic || target().has(Target::kShaders))
    return emit(Op::Alloca, type, count, 0, slot.imm());
  return emit(Op::SpaceCast, type, {emit(Op::Alloca, Type::pointer(spaces.stack), count, 0, slot.imm())});
}

} // namespace burin::import
