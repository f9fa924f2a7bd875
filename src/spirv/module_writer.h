// What the functions of a module share while it is written: symbols, constants and entry points.
#pragma once

#include "spirv/pointees.h"
#include "spirv/reach.h"

namespace burin::spirv {

class ModuleWriter {
public:
  explicit ModuleWriter(Context& context);
  std::vector<Word> run();

  /// These three count as a use by the function being written, for the interfaces of entry points.
  Id functionId(FunctionId function, bool isCalled);
  Id globalId(GlobalId global);
  /// The variable, which is declared with the first type that it is asked for.
  std::pair<Id, Type> builtIn(Word builtIn, Type type);

  // constants.cpp
  /// A constant leaf, or an expression of an initialiser. A pointer points to bytes, unless `type` says otherwise.
  Id constant(const ValueGraph& graph, Value value, Id type = 0);
  /// Sets `type` to that of the constant that it gives.
  Id functionPointer(FunctionId function, unsigned space, Id& type);
  Id null(Id type);
  Id specConstant(Word number, Type type, uint64_t initial);
  Id composite(Id type, const WordList& members);
  /// Whether it is a constant that is worked out when the module is loaded.
  bool isSpecialized(Id id) const { return id < isSpecialized_.size() && isSpecialized_[id]; }
  using Instruction = llvm::function_ref<Id(Word opcode, Id type, Id operand)>;
  /// Casts a pointer between address spaces, in as many instructions as that takes.
  Id spaceCast(Id value, Id pointee, unsigned fromSpace, unsigned toSpace, Instruction write);

  // annotations.cpp
  /// The words to write for a decoration or a mode, whose needs it declares. None if it is refused or left out.
  WordList admit(const Annotation& annotation);
  /// `op` and `type` are those of what is decorated.
  void annotate(Id id, const Annotation& annotation, Op op, Type type);
  void useFloatControls();
  Id aliasList(const Annotation& annotation);
  void describeParameters(const Function& function, Words ids);

  Module& module;
  Binary binary;
  Types types;
  Pointees pointees;
  const bool hasFloatControls; // SPV_KHR_float_controls2 is in use

private:
  /// Functions come first, then globals, then builtin variables.
  struct SymbolState {
    Id id = 0;
    bool isCalled = false;
    NodeList uses; // the symbols that its body or its initialiser names
  };
  struct BuiltInVariable {
    Word builtIn;
    Type type;
    uint32_t symbol;
  };
  /// The addresses in a flattened initialiser, each with its offset in bytes.
  using Relocations = std::vector<std::pair<uint64_t, Value>>;

  uint32_t symbolOf(GlobalId global) const { return module.functions.size() + global; }
  void writeSource();
  /// With `isCopyable`, a module that has a copy of its own behaves the same.
  void linkSymbol(Id id, const Symbol& symbol, bool isDefined, bool isCopyable);
  /// A function without a body of its own: one that is imported, or one that does nothing but call `function`.
  enum class Stub : uint8_t { Import, Forwarder };
  Id writeStub(FunctionId function, Id id, Stub stub);
  Id prepareEntryPoint(FunctionId function, bool forbidsContraction);
  std::vector<NodeList> findInterfaces();

  // constants.cpp
  void writeGlobals();
  /// `lastVisitors` has, for each value of the initialisers, the last global that reached it.
  void collectUses(GlobalId global, std::vector<GlobalId>& lastVisitors);
  void writeGlobal(GlobalId global);
  /// The type of an initialiser, with each pointer pointing to what it is the address of, and not to bytes.
  Id refinedType(Value value);
  Id markSpecialized(Id id);
  Id address(const ValueGraph& graph, const Inst& gep);
  Id operation(Id type, Word opcode, Words operands);
  Id expression(const ValueGraph& graph, Value value, Id wanted);
  /// The initialiser as a packed struct of runs of bytes and of addresses. Sets `type` to that struct.
  Id flattened(const Global& global, Id& type);
  void flatten(Value value, uint64_t bit, std::string& bytes, Relocations& relocations);

  // annotations.cpp
  void describeArgumentTypes(const Function& kernel);
  void writeModes(const Function& function, Id id, bool forbidsContraction);
  void writeFloatModes(const Function& function, Id id);

  std::vector<FunctionId> kernels_;
  std::vector<SymbolState> symbols_;
  uint32_t user_ = 0; // the symbol that is being written
  std::vector<BuiltInVariable> builtIns_;
  std::vector<Id> initializerIds_;        // by value of Module::initializers
  std::vector<bool> isSpecialized_;       // by id
  std::map<Id, WordList> refinedMembers_; // by refined type; of an array, its one element type
  std::map<std::pair<Word, Type>, Id> specConstants_;
  llvm::DenseMap<Word, Id> aliasIds_; // of domains and scopes, by their numbers
  std::map<std::vector<Word>, Id> aliasLists_;
};

/// Writes a definition to the Code section.
void writeFunction(ModuleWriter& parent, FunctionId function, Id id);
Word functionControl(Binary& binary, const Function& function);

} // namespace burin::spirv
