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
  Id functionPointer(FunctionId function, unsigned space, Id& type);
  Id null(Id type);
  Id specConstant(Word number, Type type, uint64_t initial);
  using Instruction = llvm::function_ref<Id(Word opcode, Id type, Id operand)>;
  /// Casts a pointer between address spaces, in as many instructions as that takes.
  Id spaceCast(Id value, Id pointee, unsigned fromSpace, unsigned toSpace, Instruction write);

  // annotations.cpp
  void annotate(Id id, const Annotation& annotation);
  Id aliasList(const Annotation& annotation);
  void describeParameters(const Function& function, Words ids);
  Id fileId(uint32_t file);

  Module& module;
  Binary binary;
  Types types;
  Pointees pointees;
  const bool hasFloatControls;

private:
  /// Functions come first, then globals, then builtin variables.
  struct SymbolState {
    Id id = 0;
    bool isCalled = false;
    NodeList uses;
  };
  struct Variable {
    Word builtIn;
    Type type;
    uint32_t symbol;
  };
  /// An address, at some offset in a flattened initialiser.
  using Relocations = std::vector<std::pair<uint64_t, Value>>;

  uint32_t symbolOf(GlobalId global) const { return module.functions.size() + global; }
  void linkSymbol(Id id, const Symbol& symbol, bool isDefined);
  Id writePrototype(FunctionId function, Id id, bool forwards);
  void writeEntryPoint(FunctionId function, Words interface);
  std::vector<NodeList> findInterfaces();

  // constants.cpp
  void writeGlobals();
  void collectUses(GlobalId global, std::vector<uint32_t>& visits);
  void writeGlobal(GlobalId global);
  Id composite(Id type, const WordList& members);
  Id refinedType(Value value);
  Id markSpecialized(Id id);
  Id address(const ValueGraph& graph, const Inst& gep);
  Id operation(Id type, Word opcode, Words operands);
  Id expression(const ValueGraph& graph, Value value, Id wanted);
  Id flattened(const Global& global, Id& type);
  void flatten(Value value, uint64_t bit, std::string& bytes, Relocations& relocations);

  // annotations.cpp
  void writeModes(const Function& function, Id id);
  void writeFloatModes(const Function& function, Id id);

  std::vector<SymbolState> symbols_;
  uint32_t user_ = 0;
  std::vector<Variable> builtIns_;
  std::vector<Id> initializerIds_, fileIds_;
  std::vector<bool> isSpecialized_; // by id: worked out when the module is loaded
  std::map<Id, WordList> refinedMembers_;
  std::map<std::pair<Word, Type>, Id> specConstants_;
  llvm::DenseMap<Word, Id> aliasIds_;
  std::map<std::vector<Word>, Id> aliasLists_;
};

/// Writes a definition to the Code section.
void writeFunction(ModuleWriter& parent, FunctionId function, Id id);
Word functionControl(const Function& function);

} // namespace burin::spirv
