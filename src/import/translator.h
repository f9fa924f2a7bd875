// The translation of a verified LLVM module. Private to this folder.
#pragma once

#include "import/import.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <set>

namespace burin::import {

/// How deep types and constants may nest.
inline constexpr unsigned kMaxNesting = 256;

/// The attribute that makes a function a shader's entry point.
inline constexpr std::string_view kShaderStage = "hlsl.shader";

/// What the whole module shares: types, symbols and refusals.
class ModuleTranslator {
public:
  ModuleTranslator(const llvm::Module& source, const ImportOptions& options, bool hasLocations, Module& module,
                   Diagnostics& diagnostics);
  void run();

  /// A refused type gives a stand-in, so that the translation goes on to find the other refusals.
  Type type(const llvm::Type* type, unsigned depth = 0);
  /// A definition is queued for translation when it is first asked for.
  FunctionId functionId(const llvm::Function& function);
  GlobalId globalId(const llvm::GlobalVariable& global);
  /// The row of Module::blobs for a constant.
  uint32_t blob(const llvm::Constant& constant, llvm::StringRef bytes);
  SourceLocation location(const llvm::Instruction& instruction);
  /// The operation that the table gives for an intrinsic; None if there is none.
  Op operationFor(const llvm::Function& intrinsic);
  /// Reports each cause once for each function.
  void refuse(std::string cause, std::string mend = {});

  // annotations.cpp: for SPIR-V alone
  void annotate(const llvm::Instruction& from, Function& function, Value value);

  const llvm::Module& source;
  const ImportOptions& options;
  Module& module;
  std::optional<bool> hasLdsFills; // once it has been asked
  const llvm::GlobalValue* currentSymbol = nullptr;
  const llvm::Instruction* currentInstruction = nullptr;
  struct {
    unsigned noFineGrained, noRemote, ignoreDenormal, noClobber, decorations;
  } metadataKinds{};

private:
  Type compoundType(const llvm::Type* type, unsigned depth);
  FunctionId addFunction(const llvm::Function& function, const llvm::GlobalValue& symbol);
  void translateSymbol(const llvm::GlobalValue& from, Symbol& to);
  void translateSignature(const llvm::Function& from, Function& to);
  void translateAttributes(const llvm::Function& from, FunctionAttributes& to);
  void translateGlobals();
  void translateAliases();
  void translateModuleMetadata();
  void annotate(const llvm::GlobalVariable& from, Global& to);
  void annotate(const llvm::Function& from, Function& to);
  void translateExecutionModes();

  // shaders.cpp
  void translateShaderStage(const llvm::Function& from, FunctionAttributes& to);
  void translateConstantBuffers();

  Diagnostics& diagnostics_;
  bool hasLocations_;
  unsigned unnamed_ = 0;
  llvm::DenseMap<const llvm::Type*, Type> types_;
  llvm::DenseMap<const llvm::GlobalValue*, uint32_t> symbols_;
  llvm::DenseMap<const llvm::Constant*, uint32_t> blobs_;
  llvm::DenseMap<const llvm::Metadata*, uint32_t> files_, aliasNumbers_;
  llvm::DenseMap<const llvm::Function*, Op> intrinsics_;
  llvm::SmallPtrSet<const llvm::GlobalValue*, 4> used_;
  std::vector<const llvm::Function*> functions_; // by FunctionId
  std::set<std::pair<const llvm::GlobalValue*, std::string>> refused_;
};

/// Constants, and the operations that both instructions and constant expressions have.
class ValueTranslator {
public:
  ValueTranslator(ModuleTranslator& parent, ValueGraph& graph) : parent_(parent), graph_(graph) {}

  Value value(const llvm::Value* value) {
    const auto known = values_.find(value);
    return known != values_.end() ? known->second : firstUse(value);
  }

protected:
  Value operand(const llvm::User& user, unsigned index) { return value(user.getOperand(index)); }
  Type typeOf(const llvm::Value& value) { return parent_.type(value.getType()); }
  Value emit(Op op, Type type, Values operands = {}, Flags flags = 0, uint64_t imm = 0) {
    const Value value = graph_.add(op, type, operands, flags, imm);
    destination_->push_back(value);
    return value;
  }
  Value operation(const llvm::User& user, unsigned opcode);
  static Flags flagsOf(const llvm::User& user);
  /// Gives an undefined value in the place of what was refused.
  Value refuse(Type type, std::string cause, std::string mend = {});

  ModuleTranslator& parent_;
  ValueGraph& graph_;
  llvm::DenseMap<const llvm::Value*, Value> values_;
  std::vector<Value> expressions_; // what constant expressions became
  std::vector<Value>* destination_ = &expressions_;

private:
  Value firstUse(const llvm::Value* value);
  Value constant(const llvm::Constant& constant);
  Value integer(const llvm::Constant& constant, Type type, const llvm::APInt& bits);
  Value members(const llvm::Constant& constant, Type type);
  Value address(const llvm::User& gep);
  Value element(const llvm::User& user, bool inserts);
  Value shuffle(const llvm::User& user);

  unsigned depth_ = 0;
};

class FunctionTranslator : ValueTranslator {
public:
  FunctionTranslator(ModuleTranslator& parent, const llvm::Function& source, Function& function)
      : ValueTranslator(parent, function), source_(source), function_(function) {}
  void run();

private:
  void orderBlocks();
  void translateBlock(BlockId block);
  void completePhis(BlockId block);
  Value instruction(const llvm::Instruction& instruction);
  void terminator(BlockId block, const llvm::Instruction& instruction);
  unsigned successorPlace(BlockId from, const llvm::BasicBlock* target);
  Value compare(llvm::CmpInst::Predicate predicate, Value a, Value b, Flags flags);
  Value stackSlot(const llvm::AllocaInst& alloca);
  Value insertMember(Value aggregate, Value member, llvm::ArrayRef<unsigned> path);
  Value extractMember(Value aggregate, unsigned index);
  Value memory(const llvm::Instruction& instruction);
  Access access(const llvm::Instruction& instruction, llvm::Align alignment, bool isVolatile,
                llvm::AtomicOrdering ordering = llvm::AtomicOrdering::NotAtomic, llvm::SyncScope::ID scope = 0);

  // calls.cpp
  Value call(const llvm::CallInst& call);
  std::optional<Value> asOperations(const llvm::CallInst& call);
  Value plainCall(const llvm::CallInst& call);
  Value tabled(Op op, const llvm::CallInst& call);
  std::optional<Value> expand(const llvm::CallInst& call);
  Value constrained(const llvm::CallInst& call);
  Value narrowDirected(Value wide, Type type, Conversion::Rounding rounding);
  Value readRegister(const llvm::CallInst& call);
  Value withOverflow(const llvm::CallInst& call, Op result, Op overflow);
  Value transfer(const llvm::CallInst& call, Op op);

  // vectors.cpp
  using Lanes = llvm::SmallVector<Value, 16>;
  std::optional<Value> rearrange(const llvm::CallInst& call);
  Lanes lanesOf(const llvm::CallInst& call, unsigned argument);
  Value vectorOf(Type type, llvm::ArrayRef<Value> lanes);
  Value deinterleave(const llvm::CallInst& call, unsigned ways);
  Value compress(const llvm::CallInst& call);
  Value chooseLane(const llvm::CallInst& call);
  Value activeLaneMask(const llvm::CallInst& call);

  // fixed_point.cpp
  std::optional<Value> fixedPoint(const llvm::CallInst& call);
  Value divideDown(Value dividend, Value divisor);
  Value saturate(Value wide, Type type, bool isSigned);

  // shaders.cpp
  Value convergentCall(const llvm::CallInst& call);

  const llvm::Function& source_;
  Function& function_;
  std::vector<const llvm::BasicBlock*> order_; // by BlockId
  std::vector<BlockId> blockIds_;              // by LLVM's block number
  std::vector<uint32_t> places_;               // by BlockId: scratch, for places among successors or predecessors
  llvm::DenseMap<const llvm::Instruction*, uint8_t> ldsFills_;
};

// lds_fills.cpp
bool declaresLdsFills(const llvm::Module& module);
/// SourceLocation::ldsFills, for the instructions that have any.
llvm::DenseMap<const llvm::Instruction*, uint8_t> findLdsFills(const llvm::Function& kernel);

/// The operation with this `field` in its row; None if there is none.
Op findOp(std::string_view OpInfo::* field, std::string_view wanted);

} // namespace burin::import
