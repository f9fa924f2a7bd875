// Writes one function, whose types and operations are all ones that SPIR-V has.
#pragma once

#include "ir/cfg.h"
#include "spirv/module_writer.h"

namespace burin::spirv {

class FunctionWriter {
public:
  FunctionWriter(ModuleWriter& parent, FunctionId index);
  void run(Id id);

private:
  struct Written {
    Id id = 0, type = 0;
  };
  /// A phi's operand, to be filled in at the end of its predecessor.
  struct Incoming {
    Value value;
    Id type;
    uint32_t index; // in phiOperands_
  };
  /// A pointer's OpBitcast, which serves again in the blocks that its own dominates.
  struct Cast {
    Id id;
    BlockId block;
  };

  // function_writer.cpp
  Id typeOf(Value value);
  /// The id of a value as `type`, casting a pointer if need be.
  Id use(Value value, Id type);
  Id use(Value value) { return written_[value].id ? written_[value].id : leaf(value).id; }
  /// The id of a value as a member of an aggregate, where a pointer points to bytes.
  Id member(Value value) {
    return function_.type(value).isPointer() ? use(value, types_.of(function_.type(value))) : use(value);
  }
  Written get(Value value) { return written_[value].id ? written_[value] : leaf(value); }
  Written leaf(Value value);
  Id convert(Written from, Id type);
  /// Writes an instruction that gives a value, and gives its id. `effect` is for one that gives none.
  Id write(Word opcode, Id type, Words operands, Words more = {});
  void effect(Word opcode, Words operands, Words more = {}) { binary_.write(body_, opcode, operands, more); }
  Id library(Word number, Id type, Words operands);
  Id word(Word value) { return types_.number(kI32, value); }
  Id splat(Id scalar, Type vector);

  void writeBlock(BlockId block);
  void writePhi(Value value);
  void writeTerminator(const Inst& inst);
  void reservePhis();
  void findLoopControls();
  BlockId findMergeBlock(const Loops& loops, BlockId header, BlockId latch, const std::vector<bool>& isTaken) const;
  void writeLine(Value value);
  void writeAnnotations();
  /// This and the others that take a `type` write an instruction whose result must have it. They give 0 for no result.
  Id instruction(Value value, const Inst& inst, Id type);
  bool isSpecialized(Values members) const;
  Id composite(const Inst& inst, Id type);
  Id call(const Inst& inst, Id type);
  Id assembly(const Inst& inst, Id type);

  // write_direct.cpp
  Id direct(const Inst& inst, Id type);
  std::optional<WordList> directOperands(const Entry& entry, OperandCursor& cursor, Word opcode, Values in);
  Word imageOperands(Word opcode, Word mask, Value last);
  void admitTypes(const Entry& entry, const Inst& inst);
  void admitRounding(const Inst& inst);
  Id derivedPointer(const Inst& inst);

  // write_arithmetic.cpp
  Id arithmetic(const Inst& inst, Id type);
  /// By the operation's row in instructions.cpp.
  Id tabled(const Inst& inst, Id type);
  Id comparePointers(const Inst& inst, Id type);
  Id conversion(const Inst& inst, Id type, Conversion how);
  Id frexp(const Inst& inst, Id type);
  void decorateFlags(Id id, const Inst& inst);

  // write_memory.cpp
  Id variable(Id type);
  Id stackSlot(const Inst& inst, Id type);
  Id address(Value value, const Inst& inst, Id type);
  Id marked(Value value, const Inst& inst, Id type);
  Id constantOffset(Value value, const Inst& inst, Id type);
  Id pointerTo(Value address, Id pointee) {
    return use(address, types_.pointer(function_.type(address).space(), pointee));
  }
  Id access(Value value, const Inst& inst, Id type);
  Id atomic(const Inst& inst, Id type);
  void copy(Value value, const Inst& inst);
  WordList memoryOperands(Value value, Access access);

  ModuleWriter& parent_;
  Binary& binary_;
  Types& types_;
  const TypeTable& table_;
  const FunctionId index_;
  const Function& function_;

  Stream variables_, body_; // apart, since all variables must open the first block
  std::vector<Written> written_;
  WordList parameters_;
  std::vector<Id> labels_;
  std::vector<std::vector<Incoming>> incoming_;  // by predecessor
  std::vector<Word> phiOperands_, phiPositions_; // of all phis, in order; where each goes in body_
  llvm::DenseMap<std::pair<Id, Id>, Cast> casts_;
  llvm::DenseMap<Value, llvm::SmallVector<const Annotation*, 2>> notes_; // of accesses and of marked pointers
  llvm::DenseMap<BlockId, WordList> loopControls_;                       // by header: an opcode and its operands
  std::optional<Dominators> dominators_;                                 // worked out when first needed
  BlockId block_ = 0;
  SourceLocation line_;
};

} // namespace burin::spirv
