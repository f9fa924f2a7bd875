// From what the readers give to burin's IR. Private to this folder.
#pragma once

#include "import/loader.h"
#include "import/source/intrinsics.h"

#include <map>
#include <set>

namespace burin::import {

using source::Attribute, source::Constant, source::Instruction, source::Intrinsic, source::kMaxNesting, source::NodeId,
    source::Opcode, source::Ref, source::Tag;

/// The attribute that makes a function a shader's entry point.
inline constexpr std::string_view kShaderStage = "hlsl.shader";

inline constexpr std::string_view kGlobalAnnotations = "llvm.global.annotations";

/// The number, or the greatest word if it does not fit one.
inline uint32_t asWord(uint64_t number) { return std::min<uint64_t>(number, UINT32_MAX); }

/// An operand of a node, as a word; 0 where it is missing or no integer.
inline uint32_t wordAt(const source::Module& input, NodeId node, unsigned index) {
  return asWord(input.integerOf(input.operandOf(node, index)).value_or(0));
}

/// The domain that an alias scope belongs to; 0 if it names none.
inline NodeId domainOf(const source::Module& input, NodeId scope) { return input.operandOf(scope, 1); }

/// What the whole module shares: types, symbols and refusals.
class ModuleTranslator {
public:
  ModuleTranslator(Loader& loader, const ImportOptions& options, Module& module, Diagnostics& diagnostics);
  void run();

  /// A refused type gives a stand-in, so that the translation goes on to find the other refusals.
  Type type(const source::Type* type) {
    return type->id < types_.size() && !types_[type->id].isVoid() ? types_[type->id] : newType(type, 0);
  }
  /// A definition is queued for translation when it is first asked for.
  FunctionId functionId(source::Symbol& function);
  GlobalId globalId(source::Symbol& variable);
  /// The row of Module::blobs for a constant.
  uint32_t blob(Ref constant);
  SourceLocation location(const Instruction& instruction);
  /// The operation that the table gives for an intrinsic; None if there is none.
  Op operationFor(const source::Symbol& intrinsic);
  /// Reports each cause once for each function.
  void refuse(std::string cause, std::string mend = {});
  /// Copies text that the input may use any number of times.
  std::string copy(std::string_view text) {
    input.budget.charge(text.size());
    return std::string(text);
  }

  // annotations.cpp: for SPIR-V alone
  void annotate(const Instruction& from, Function& function, Value value);
  /// For the string that an annotation's operand is the address of.
  void addAnnotation(Ref text, Value value, Symbol& symbol);
  bool isForOpenCl() const { return module.target.has(Target::kKernels); }
  bool hasFunctionPointers() const { return isForOpenCl() && options.hasFunctionPointers; }

  /// The row of Module::aliasTypes for a node of !tbaa; see hints.cpp.
  uint8_t aliasType(NodeId tag);

  Loader& loader;
  source::Module& input;
  const ImportOptions& options;
  Module& module;
  // What a refusal is reported at
  const source::Symbol* currentSymbol = nullptr;
  const Instruction* currentInstruction = nullptr;

  /// What each constant became in the graph that it was last used in.
  struct Translated {
    uint32_t graph = 0;
    Value value = kNoValue;
  };
  std::vector<Translated> constants; // by the index of a constant
  uint32_t graphCount = 0;           // numbers the graphs from 1, so that `constants` never needs clearing

private:
  static constexpr uint32_t kNone = ~0U;
  struct Known {
    uint32_t id = kNone;         // a FunctionId or a GlobalId
    bool isUsed = false;         // listed in llvm.used or llvm.compiler.used
    std::optional<Op> operation; // remembers operationFor()
  };
  Known& known(const source::Symbol& symbol);

  // types.cpp
  Type newType(const source::Type* type, unsigned depth);
  Type compoundType(const source::Type* type, unsigned depth);

  // module.cpp
  bool isWanted(const source::Symbol& function);
  bool isLeftToDriver(const source::Symbol& list) const;
  FunctionId addFunction(source::Symbol& function, const source::Symbol& symbol);
  void translateBody(FunctionId id);
  void translateSymbol(const source::Symbol& from, Symbol& to);
  void addVariables();
  void translateAliases();
  void translateModuleMetadata();

  // attributes.cpp
  const source::Symbol* runtimeHandleOf(const source::Symbol& function) const;
  void translateSignature(const source::Symbol& from, Function& to);
  void translateAttributes(const source::Symbol& from, FunctionAttributes& to);
  void translateStrings(const source::Symbol& from, FunctionAttributes& to);
  void translateAttachments(const source::Symbol& from, Function& to);

  // annotations.cpp
  void annotate(const source::Symbol& from, Global& to);
  void annotate(const source::Symbol& from, Function& to);
  void translateExecutionModes();
  void translateGlobalAnnotations();

  // intel.cpp
  void translateIntelAttributes(const source::Symbol& from, Function& to);

  // hints.cpp
  uint8_t aliasTypeOf(NodeId type, unsigned depth);

  // shaders.cpp
  void translateShaderStage(const source::Symbol& from, FunctionAttributes& to);
  void translateConstantBuffers();

  Diagnostics& diagnostics_;
  bool hasLocations_ = false;
  unsigned unnamed_ = 0;                          // how many symbols have been given a name
  std::vector<Type> types_;                       // by the source's id; void until it is known to be supported
  std::vector<Known> symbols_;                    // by the source's id
  llvm::DenseMap<uint32_t, uint32_t> blobs_;      // rows of Module::blobs, by the index of a constant
  llvm::DenseMap<NodeId, uint32_t> files_;        // rows of Module::files
  llvm::DenseMap<NodeId, uint32_t> aliasNumbers_; // of scopes and domains, for SPIR-V
  llvm::DenseMap<NodeId, uint32_t> aliasTags_;    // remembers aliasType()
  std::map<std::pair<std::string_view, uint8_t>, uint8_t> aliasTypes_; // by name and parent
  std::vector<source::Symbol*> functions_;                             // by FunctionId
  std::vector<std::pair<source::Symbol*, GlobalId>> variables_;        // in the order that they were asked for
  std::set<std::pair<const source::Symbol*, std::string>> refused_;
};

/// Constants, and the operations that both instructions and constant expressions have.
class ValueTranslator {
public:
  ValueTranslator(ModuleTranslator& parent, ValueGraph& graph)
      : parent_(parent), input_(parent.input), graph_(graph), graphNumber_(++parent.graphCount) {}

  Value value(Ref operand) {
    if (operand.isLocal()) {
      if (const Value known = locals_[operand.index()]) return known;
    } else if (operand.isConstant() && operand.index() < parent_.constants.size()) {
      if (const auto& known = parent_.constants[operand.index()]; known.graph == graphNumber_) return known.value;
    }
    return firstUse(operand);
  }

protected:
  const Target& target() const { return parent_.module.target; }
  Value operand(const Instruction& user, unsigned index) { return value(user.operands[index]); }
  Type typeOf(const Instruction& user) { return parent_.type(user.type); }
  const source::Type* sourceType(const Instruction& user, unsigned index) const {
    return parent_.loader.body.typeOf(user.operands[index]);
  }
  Value emit(Op op, Type type, Values operands = {}, Flags flags = 0, uint64_t imm = 0) {
    const Value value = graph_.add(op, type, operands, flags, imm);
    destination_->push_back(value);
    return value;
  }
  Value operation(const Instruction& user);
  /// The same bits as another type of the same size.
  Value reinterpret(Value bits, Type type);
  Value compare(const source::Predicate& predicate, Value a, Value b, Flags flags);
  Flags flagsOf(const Instruction& user) const {
    return user.attachments.empty() ? user.flags : user.flags | accuracyOf(user);
  }
  /// Gives an undefined value in the place of what was refused.
  Value refuse(Type type, std::string cause, std::string mend = {});

  ModuleTranslator& parent_;
  source::Module& input_;
  ValueGraph& graph_;
  std::vector<Value> locals_;      // by the source's local
  std::vector<Value> expressions_; // what constant expressions became; in a function they go before all else
  std::vector<Value>* destination_ = &expressions_; // where emit() appends

private:
  Value firstUse(Ref operand);
  Value constant(Ref operand);
  Value members(const Constant& constant, Type type);
  Value symbolAddress(source::Symbol& symbol, Type type);
  Flags accuracyOf(const Instruction& user) const;
  Value bitcast(const Instruction& user);
  Value address(const Instruction& gep);
  Value element(const Instruction& user, bool inserts);
  Value shuffle(const Instruction& user);
  Value insertMember(const Instruction& user);
  Value extractMember(Value aggregate, Ref index);

  const uint32_t graphNumber_;
  unsigned depth_ = 0;
};

/// Translates the body that the loader has just read.
class FunctionTranslator : ValueTranslator {
public:
  FunctionTranslator(ModuleTranslator& parent, Function& function)
      : ValueTranslator(parent, function), body_(parent.loader.body), flow_(parent.loader.flow), function_(function) {}
  void run();

private:
  void translateBlock(BlockId block);
  void completePhis(BlockId block);
  Value instruction(const Instruction& instruction);
  void terminator(BlockId block, const Instruction& instruction);
  Value stackSlot(const Instruction& alloca);

  // memory.cpp
  Value memory(const Instruction& instruction);
  Access access(const Instruction& instruction, Type accessed);
  Value update(const Instruction& instruction);
  Ref constantLoaded(const Instruction& load) const;

  // calls.cpp
  Value call(const Instruction& call);
  std::optional<Value> asOperations(const Instruction& call);
  Value plainCall(const Instruction& call);
  Value mismatchedCall(const Instruction& call, source::Symbol& callee, Values arguments);
  /// An intrinsic that is one operation of ops.def.
  Value tabled(Op op, const Instruction& call);
  std::optional<Value> expand(const Instruction& call);
  Value roundedTruncation(const Instruction& call);
  Value constrained(const Instruction& call);
  Value narrowDirected(Value wide, Type type, Conversion::Rounding rounding);
  Value readRegister(const Instruction& call);
  Value withOverflow(const Instruction& call, Op result, Op overflow);
  Value transfer(const Instruction& call, Op op);
  Intrinsic idOf(const Instruction& call) const { return body_.intrinsicOf(call)->id; }
  std::string nameOf(const Instruction& call) const { return std::string(body_.calleeOf(call)->name); }
  /// For an argument that is a constant flag.
  bool isSet(const Instruction& call, unsigned argument) const { return !input_[call.operands[argument]].isZero(); }
  std::string_view stringIn(const Instruction& call, unsigned argument) const;

  // annotations.cpp
  void annotate(const Instruction& from);
  void addCacheControls(const Instruction& from);
  bool canBeMarked(Value value) const;
  Value annotated(const Instruction& call);
  Value accurateCall(const Instruction& call);
  Value roundedQuotient(const Instruction& call, Conversion::Rounding rounding);

  // vectors.cpp
  using Lanes = llvm::SmallVector<Value, 16>;
  std::optional<Value> rearrange(const Instruction& call);
  Lanes lanesOf(const Instruction& call, unsigned argument);
  Value vectorOf(Type type, llvm::ArrayRef<Value> lanes);
  Value deinterleave(const Instruction& call, unsigned ways);
  Value compress(const Instruction& call);
  Value chooseLane(const Instruction& call);
  Value activeLaneMask(const Instruction& call);

  // fixed_point.cpp
  std::optional<Value> fixedPoint(const Instruction& call);
  Value divideDown(Value dividend, Value divisor);
  Value saturate(Value wide, Type type, bool isSigned);

  // hints.cpp
  void startHints();
  std::optional<Value> hint(const Instruction& call);
  void noteAliasing(const Instruction& instruction, Access& access);
  uint32_t scopeBits(NodeId list, bool isMembership);
  void noteRange(const Instruction& instruction, Value result);
  void noteLoopHint(BlockId block, const Instruction& branch);

  // shaders.cpp
  Value convergentCall(const Instruction& call);

  const source::Body& body_;
  source::Flow& flow_;
  Function& function_;
  std::vector<uint32_t> places_;  // by BlockId: scratch, for places among successors or predecessors
  std::vector<uint8_t> ldsFills_; // by instruction, if there are any
  bool keepsHints_ = false;
  std::vector<bool> repeats_;                  // by BlockId, if hints are kept: whether it can run again
  llvm::DenseMap<NodeId, uint32_t> scopeBits_; // of each alias scope; 0 for one that is left out
};

// annotations.cpp
/// As SPIR-V's words: four bytes in each, and at least one zero at the end.
void appendText(std::vector<uint32_t>& words, std::string_view text);
Annotation userSemantic(std::string_view text, Value value = kNoValue);

// hints.cpp
/// The alias scopes that a call to llvm.experimental.noalias.scope.decl declares; none for any other instruction.
llvm::ArrayRef<NodeId> scopesDeclaredBy(const source::Body& body, const Instruction& instruction);

// lds_fills.cpp
/// SourceLocation::ldsFills for each instruction of the body at hand; empty if it loads nothing to LDS.
std::vector<uint8_t> findLdsFills(ModuleTranslator& parent);

// module.cpp
/// The operation with this `field` in its row; None if there is none.
Op findOp(std::string_view OpInfo::* field, std::string_view wanted);

// values.cpp
/// The bound that !fpmath gives, in units of the last place.
std::optional<float> errorBoundOf(const source::Module& input, const Instruction& instruction);

} // namespace burin::import
