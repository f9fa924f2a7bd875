// The body of one function. Both readers add instructions here, which checks their types; flow.h checks the rest.
#pragma once

#include "import/source/module.h"

namespace burin::source {

/// An argument, or the result of an instruction.
struct Local {
  static constexpr uint32_t kArgument = kNowhere - 1, kUndefined = kNowhere;

  const Type* type = nullptr;
  std::string_view name;
  uint32_t definition = kUndefined; // the index of an instruction, or one of the two above
};

struct BlockRange {
  uint32_t first = kNowhere, end = 0; // of instructions; `first` is kNowhere until the block is defined
};

class Body {
public:
  explicit Body(Module& module) : module(module) {}

  Module& module;
  Symbol* function = nullptr;
  std::vector<Local> locals; // one that stands for no operand, then the arguments, then the rest
  std::vector<Instruction> instructions;
  std::vector<BlockRange> blocks; // the entry is first
  /// The instruction that is being checked, for the message if it fails.
  uint32_t suspect = kNowhere;

  /// Forgets the last function, but keeps its memory.
  void begin(Symbol& next);

  static Ref argument(unsigned index) { return {Ref::Kind::Local, index + 1}; }
  /// For a value that is used before it is defined.
  Ref addLocal(const Type* type) {
    locals.push_back({type});
    return {Ref::Kind::Local, static_cast<uint32_t>(locals.size() - 1)};
  }
  Ref addBlock() {
    blocks.emplace_back();
    return {Ref::Kind::Block, static_cast<uint32_t>(blocks.size() - 1)};
  }
  void startBlock(Ref block);

  /// Checks the instruction, and brings a call to an old intrinsic up to date. Gives the index of what stands for it.
  uint32_t append(const Instruction& instruction);
  /// Gives the instruction a result: `awaited` if it has been used already, otherwise a new local.
  Ref define(uint32_t instruction, Ref awaited = {});
  /// Appends and defines a cast that the input does not have itself.
  Ref appendCast(Opcode op, Ref value, const Type* type, uint32_t position);
  void attach(uint32_t instruction, llvm::ArrayRef<Attachment> list) {
    instructions[instruction].attachments.all = copyTo(arena_, list);
  }

  const Type* typeOf(Ref operand) const {
    return operand.isLocal() ? locals[operand.index()].type : typeOfOther(module, operand);
  }
  /// Null for an operand that is no instruction's result.
  const Instruction* definitionOf(Ref operand) const {
    const uint32_t index = operand.isLocal() ? locals[operand.index()].definition : kNowhere;
    return index < instructions.size() ? &instructions[index] : nullptr;
  }
  llvm::ArrayRef<Instruction> instructionsOf(uint32_t block) const {
    return llvm::ArrayRef(instructions).slice(blocks[block].first, blocks[block].end - blocks[block].first);
  }
  /// The function that a call names; null if it names none.
  Symbol* calleeOf(const Instruction& call) const {
    Symbol* symbol = call.op == Opcode::Call && call.callee().isConstant() ? module[call.callee()].symbol : nullptr;
    return symbol && symbol->isFunction() ? symbol : nullptr;
  }
  /// Null for any instruction but a call to a known intrinsic.
  const IntrinsicInfo* intrinsicOf(const Instruction& call) const {
    const Symbol* callee = calleeOf(call);
    return callee ? callee->intrinsic : nullptr;
  }

  /// Of any operand but a local.
  static const Type* typeOfOther(const Module& module, Ref operand) {
    if (operand.isConstant()) return module[operand].type;
    return module.types.simple(operand.isBlock() ? Type::Kind::Label : Type::Kind::Metadata);
  }

private:
  uint32_t upgradeLast(const OldSpelling& spelling);

  llvm::BumpPtrAllocator arena_;
  uint32_t block_ = 0; // that is being filled
};

/// For messages: much as LLVM's text has it.
std::string spell(const Body& body, const Instruction& instruction);

} // namespace burin::source
