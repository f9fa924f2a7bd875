// Symbols and variables. Only the functions that the module's exports reach are translated, and only what they need of
// a library.
#include "import/translate/translator.h"

namespace burin::import {
namespace {

using Kind = source::Symbol::Kind;

/// Where the runtime puts what it needs to start a kernel that other kernels enqueue.
constexpr std::string_view kRuntimeHandles = ".amdgpu.kernel.runtime.handle";
constexpr uint64_t kDebugInfoVersion = 3; // without this module flag, locations are dropped

/// An available_externally variable is a copy. That serves for a constant, but not for what its real owner may change.
bool isDefinedElsewhere(const source::Symbol& variable) {
  return variable.linkage == source::Linkage::AvailableExternally && !variable.isConstant;
}

/// Such as llvm.used.
bool isSpecialList(const source::Symbol& variable) {
  return (variable.hasReservedName() && variable.linkage == source::Linkage::Appending) ||
         variable.name == kGlobalAnnotations;
}

bool listsConstructors(const source::Symbol& variable) {
  return variable.name == "llvm.global_ctors" || variable.name == "llvm.global_dtors";
}

/// !absolute_symbol gives a range of addresses. Only a range of one fixes the address.
std::optional<uint32_t> statedAddress(const source::Module& input, const source::Symbol& variable) {
  const NodeId range = variable.attachments.find(Tag::AbsoluteSymbol);
  const std::optional<uint64_t> first = input.integerOf(input.operandOf(range, 0));
  if (!first || input.operandsOf(range).size() != 2 || input.integerOf(input.operandOf(range, 1)) != *first + 1)
    return std::nullopt;
  return asWord(*first);
}

Linkage linkageOf(source::Linkage linkage) {
  switch (linkage) {
  case source::Linkage::External:
  case source::Linkage::Appending: return Linkage::External;
  case source::Linkage::AvailableExternally:
  case source::Linkage::Internal:
  case source::Linkage::Private: return Linkage::Internal;
  case source::Linkage::LinkOnce:
  case source::Linkage::LinkOnceOdr: return Linkage::LinkOnce;
  default: return Linkage::Weak;
  }
}

} // namespace

Op findOp(std::string_view OpInfo::* field, std::string_view wanted) {
  for (unsigned op = 0; op < kOpCount; ++op)
    if (trait::kOps[op].*field == wanted) return static_cast<Op>(op);
  return Op::None;
}

ModuleTranslator::ModuleTranslator(Loader& loader, const ImportOptions& options, Module& module,
                                   Diagnostics& diagnostics)
    : loader(loader), input(loader.input), options(options), module(module), diagnostics_(diagnostics) {}

void ModuleTranslator::run() {
  translateModuleMetadata();
  const std::vector<source::Symbol*>& symbols = input.files[0].symbols;
  module.functions.reserve(std::ranges::count(symbols, Kind::Function, &source::Symbol::kind));
  // Bitcode says which kernel a handle is for only with the kernel's body.
  if (std::ranges::count(symbols, kRuntimeHandles, &source::Symbol::section))
    for (source::Symbol* symbol : symbols)
      if (symbol->hasBody && symbol->isKernel()) loader.checkBody(*symbol);
  for (source::Symbol* symbol : symbols)
    if (symbol->hasBody && isWanted(*symbol)) functionId(*symbol);
  addVariables();

  // Each body and initialiser may ask for more functions and variables, so both lists grow during these loops.
  ValueTranslator initializers(*this, module.initializers);
  size_t variablesDone = 0;
  const auto initializeVariables = [&] {
    for (; variablesDone < variables_.size(); ++variablesDone) {
      const auto [variable, id] = variables_[variablesDone];
      currentSymbol = variable;
      if (!variable->initializer || isDefinedElsewhere(*variable)) continue;
      const Value contents = initializers.value(variable->initializer);
      module.globals[id].initializer = contents;
    }
  };
  initializeVariables();
  if (module.target.has(Target::kShaders))
    translateConstantBuffers();
  else
    translateAliases();
  for (FunctionId id = 0; id < functions_.size(); ++id) {
    if (functions_[id]->hasBody) translateBody(id);
    initializeVariables();
  }
  if (module.target.has(Target::kCompiledAgain)) translateExecutionModes();
  if (isForOpenCl()) translateGlobalAnnotations();
}

bool ModuleTranslator::isWanted(const source::Symbol& function) {
  if (module.target.has(Target::kShaders))
    return function.attributes.find(kShaderStage).has_value(); // nothing links to it
  // OpenCL finds a SPIR-V kernel whatever its linkage, but HSA finds one by its exported symbol.
  const bool isEntry = module.target.has(Target::kCodeObject)
                           ? runtimeHandleOf(function) != nullptr
                           : function.isKernel() && function.linkage != source::Linkage::Private;
  return isEntry || linkageOf(function.linkage) != Linkage::Internal || known(function).isUsed;
}

/// With function pointers, a driver that is built on LLVM gets the lists of constructors back under their own names.
bool ModuleTranslator::isLeftToDriver(const source::Symbol& list) const {
  return listsConstructors(list) && hasFunctionPointers() && list.initializer && !input[list.initializer].isZero();
}

const source::Symbol* ModuleTranslator::runtimeHandleOf(const source::Symbol& function) const {
  const source::Symbol* handle = input.symbolOf(input.operandOf(function.attachments.find(Tag::Associated), 0));
  return handle && function.isKernel() && handle->section == kRuntimeHandles ? handle : nullptr;
}

void ModuleTranslator::translateBody(FunctionId id) {
  source::Symbol& from = *functions_[id];
  if (!loader.readBody(from)) return;
  currentSymbol = &from;
  Function function = std::move(module.functions[id]); // its callees are added meanwhile
  for (unsigned index = 0; index < function.params.size(); ++index)
    function.params[index].name = loader.body.locals[source::Body::argument(index).index()].name;
  translateAttachments(from, function);
  FunctionTranslator(*this, function).run();
  module.functions[id] = std::move(function);
}

ModuleTranslator::Known& ModuleTranslator::known(const source::Symbol& symbol) {
  if (symbols_.size() <= symbol.id) symbols_.resize(input.symbolCount());
  return symbols_[symbol.id];
}

void ModuleTranslator::refuse(std::string cause, std::string mend) {
  if (!refused_.emplace(currentSymbol, cause).second) return;
  Diagnostic diagnostic{Severity::Unsupported, std::move(cause), std::move(mend)};
  if (currentSymbol) {
    diagnostic.cause += Loader::blameRelease(*currentSymbol->file);
    if (currentSymbol->isFunction())
      diagnostic.function = copy(currentSymbol->name);
    else
      diagnostic.instruction = '@' + copy(currentSymbol->name);
  }
  if (currentInstruction) {
    diagnostic.instruction = loader.quote(*currentInstruction);
    if (const SourceLocation at = location(*currentInstruction); at.line) {
      diagnostic.file = copy(module.files[at.file]);
      diagnostic.line = at.line;
      diagnostic.column = at.column;
    }
  }
  diagnostics_.add(std::move(diagnostic));
}

uint32_t ModuleTranslator::blob(Ref constant) {
  const auto [entry, isNew] = blobs_.try_emplace(constant.index(), module.blobs.size());
  if (isNew) module.blobs.emplace_back(input[constant].bytes);
  return entry->second;
}

SourceLocation ModuleTranslator::location(const Instruction& instruction) {
  const source::Location& at = instruction.location;
  if (!hasLocations_ || !at.line) return {};
  const auto follow = [&](NodeId node, source::Node::Kind kind) { // from a scope to its file, or a file to its name
    return input.nodes[node].kind == kind ? input.nodes[node].link : 0;
  };
  const NodeId file = follow(at.scope, source::Node::Kind::Scope);
  const auto [entry, isNew] = files_.try_emplace(file, module.files.size());
  if (isNew) module.files.push_back(copy(input.stringOf(follow(file, source::Node::Kind::File))));
  return {entry->second, at.line, at.column <= UINT16_MAX ? at.column : 0}; // LLVM keeps no more of a column
}

Op ModuleTranslator::operationFor(const source::Symbol& intrinsic) {
  std::optional<Op>& operation = known(intrinsic).operation;
  if (!operation) {
    const std::string_view name = intrinsic.intrinsic->name;
    const bool isForeign = name.starts_with(module.target.foreignIntrinsics);
    operation = isForeign ? Op::None : findOp(&OpInfo::intrinsic, name);
  }
  return *operation;
}

FunctionId ModuleTranslator::functionId(source::Symbol& function) {
  if (known(function).id != kNone) return known(function).id;
  const FunctionId id = addFunction(function, function);
  return known(function).id = id;
}

/// `symbol` gives the name and the linkage: it is the function itself, or an alias of it.
FunctionId ModuleTranslator::addFunction(source::Symbol& function, const source::Symbol& symbol) {
  input.budget.charge(sizeof(Function) + function.type->members.size() * sizeof(Parameter));
  const source::Symbol* user = currentSymbol;
  if (!currentInstruction) currentSymbol = &function; // otherwise a refusal points at the instruction that uses it
  functions_.push_back(&function);
  Function& added = module.functions.emplace_back();
  translateSymbol(symbol, added);
  translateSignature(function, added);
  translateAttributes(function, added.attributes);
  if (!function.hasBody) translateAttachments(function, added);
  currentSymbol = user;
  return functions_.size() - 1;
}

GlobalId ModuleTranslator::globalId(source::Symbol& variable) {
  if (known(variable).id != kNone) return known(variable).id;
  if (isSpecialList(variable) && !isLeftToDriver(variable)) {
    refuse("the address of @" + copy(variable.name) + " is not supported: it stands for no memory");
    return 0;
  }
  const GlobalId id = known(variable).id = module.globals.size();
  variables_.emplace_back(&variable, id);
  if (variable.isThreadLocal) refuse("thread-local variables are not supported");
  Global& to = module.globals.emplace_back();
  translateSymbol(variable, to);
  to.type = type(variable.type);
  to.space = type(input[variable.address].type).space();
  to.alignment = variable.alignment;
  to.isConstant = variable.isConstant;
  to.isFixed = variable.isFixed();
  to.section = copy(variable.section);
  if (const std::optional<uint32_t> address = statedAddress(input, variable)) to.address = *address;
  if (isDefinedElsewhere(variable)) to.linkage = Linkage::External;
  if (module.target.has(Target::kCompiledAgain)) annotate(variable, to);
  return id;
}

void ModuleTranslator::translateSymbol(const source::Symbol& from, Symbol& to) {
  std::string_view name = from.name;
  if (name.starts_with('\1')) name.remove_prefix(1); // LLVM's mark for a name that must not be mangled
  to.name = from.name.empty() ? "__unnamed_" + std::to_string(++unnamed_) : copy(name);
  to.linkage = linkageOf(from.linkage);
  to.visibility = from.isLocal() ? Visibility::Default : from.visibility;
  to.isUsed = known(from).isUsed;
  // The runtime looks up both an enqueued kernel and its handle.
  if (module.target.has(Target::kCodeObject) &&
      (from.isFunction() ? runtimeHandleOf(from) != nullptr : from.section == kRuntimeHandles)) {
    to.linkage = Linkage::External;
    to.visibility = Visibility::Protected;
  }
}

/// Those of libraries, and the strings that annotations name, wait until something asks for them.
void ModuleTranslator::addVariables() {
  for (source::Symbol* symbol : input.files[0].symbols) {
    currentSymbol = symbol;
    if (symbol->isVariable() && !symbol->linkedTo && (!isSpecialList(*symbol) || isLeftToDriver(*symbol)) &&
        symbol->section != "llvm.metadata")
      globalId(*symbol);
  }
}

/// Uses of an alias are uses of what it stands for. An exported one also needs a symbol.
void ModuleTranslator::translateAliases() {
  const auto isInDeviceMemory = [&](GlobalId id) {
    const unsigned space = module.globals[id].space;
    const MemorySpaces spaces = module.target.spaces;
    return space == spaces.generic || space == spaces.global || space == spaces.constant;
  };
  const auto addAlias = [&](const source::Symbol& alias, GlobalId target) {
    Global& added = module.globals.emplace_back();
    translateSymbol(alias, added);
    added.space = module.globals[target].space;
    added.initializer = module.initializers.leaf(Op::GlobalAddress, Type::pointer(added.space), target);
  };
  for (const source::Symbol* alias : input.files[0].symbols) {
    if (alias->kind != Kind::Alias || alias->isLocal()) continue;
    currentSymbol = alias;
    source::Symbol* target = input.symbolBehind(alias->initializer, /*throughAliases=*/true);
    const GlobalId variable = target && target->isVariable() ? known(*target).id : kNone;
    if (target && target->isFunction())
      addFunction(*target, *alias);
    else if (variable != kNone && module.globals[variable].linkage == Linkage::Internal)
      translateSymbol(*alias, module.globals[variable]); // its own name is not needed, so it takes the alias's
    else if (variable != kNone && module.target.has(Target::kCodeObject) && isInDeviceMemory(variable))
      addAlias(*alias, variable);
    else
      refuse("a second exported name for a variable (an alias) is not supported",
             "make the alias or the variable internal");
  }
}

void ModuleTranslator::translateModuleMetadata() {
  for (const source::File& file : input.files) {
    currentSymbol = nullptr;
    if (file.hasAssembly) refuse("module-level assembly is not supported");
    for (const source::Symbol* list : file.symbols) {
      if (!list->hasReservedName() || !list->isVariable() || !list->initializer) continue;
      currentSymbol = list;
      const Constant& contents = input[list->initializer];
      if (listsConstructors(*list) && !contents.isZero() && !isLeftToDriver(*list))
        refuse("global constructors and destructors (" + std::string(list->name) + ") are not supported");
      if (!list->listsUsedSymbols()) continue;
      for (const Ref member : contents.members)
        if (const source::Symbol* listed = input.symbolBehind(member, /*throughAliases=*/false))
          known(*listed).isUsed = true;
    }
  }
  currentSymbol = nullptr;
  hasLocations_ = input.moduleFlag("Debug Info Version") == kDebugInfoVersion;
  for (const auto& [key, pair] :
       {std::pair("opencl.ocl.version", &module.openclVersion), std::pair("spirv.Source", &module.spirvSource)})
    if (const llvm::ArrayRef<NodeId> nodes = input.named(key); !nodes.empty())
      for (unsigned part = 0; part < pair->size(); ++part) (*pair)[part] = wordAt(input, nodes[0], part);
  // LLVM 19 changed the flag's name from the first to the second. Its value is 500 for version 5.
  for (const std::string_view key : {"amdgpu_code_object_version", "amdhsa_code_object_version"})
    if (const std::optional<uint64_t> version = input.moduleFlag(key))
      module.codeObjectVersion = asWord(*version) / 100;
  for (const NodeId format : input.named("llvm.printf.fmts"))
    module.printfFormats.push_back(copy(input.stringOf(input.operandOf(format, 0))));
  if (!module.target.has(Target::kCompiledAgain)) return;
  module.allowsContraction = input.namedNodes.count("opencl.enable.FP_CONTRACT");
  // A layout with its stack in the generic space, as AdaptiveCpp's has, swaps the two.
  MemorySpaces& spaces = module.target.spaces;
  if (isForOpenCl() && input.files[0].layout.stack == spaces.generic) std::swap(spaces.stack, spaces.generic);
}

} // namespace burin::import
