#include "spirv/module_writer.h"

#include "spirv/builtins.h"
#include "spirv/contraction.h"
#include "spirv/emit.h"
#include "spirv/shader/passes.h"

namespace burin::spirv {
namespace {

bool isEntryPoint(const Function& function) { return function.attributes.isKernel && !function.isDeclaration(); }

/// Fast-math flags alone are no reason to need the extension, but the defaults that only it can state are.
bool usesFloatControls(const Binary& binary) {
  constexpr std::string_view kExtension = "SPV_KHR_float_controls2";
  const auto isDefault = [](const Annotation& each) {
    return each.kind == Annotation::Kind::ExecutionMode && each.words[0] == spv::ExecutionMode::FPFastMathDefault;
  };
  const auto statesDefaults = [&](const Function& each) { return std::ranges::any_of(each.annotations, isDefault); };
  return binary.newest >= since::kModesWithIds && binary.allows(kExtension) &&
         (binary.isNamed(kExtension) || std::ranges::any_of(binary.context.module.functions, statesDefaults));
}

} // namespace

ModuleWriter::ModuleWriter(Context& context)
    : module(context.module), binary(context), types(binary), pointees(module, types, binary),
      hasFloatControls(usesFloatControls(binary)), symbols_(module.functions.size() + module.globals.size()),
      initializerIds_(module.initializers.size()) {
  for (FunctionId id = 0; id < module.functions.size(); ++id)
    if (isEntryPoint(module.functions[id])) kernels_.push_back(id);
}

std::vector<Word> ModuleWriter::run() {
  writeSource();
  writeGlobals();
  for (user_ = 0; user_ < module.functions.size(); ++user_)
    if (!module.functions[user_].isDeclaration()) writeFunction(*this, user_, functionId(user_, /*isCalled=*/false));

  binary.instruction = kNoValue;
  ContractionFinder contraction(binary.context);
  WordList entries;
  for (FunctionId id = 0; id < module.functions.size(); ++id) {
    const Function& function = module.functions[id];
    if (!symbols_[id].id) continue; // a declaration that nothing uses
    binary.function = &function;
    for (const Annotation& annotation : function.annotations)
      if (!annotation.value) annotate(symbols_[id].id, annotation, Op::FunctionAddress, kVoid);
    if (function.isDeclaration()) writeStub(id, symbols_[id].id, Stub::Import);
    if (isEntryPoint(function))
      entries.push_back(prepareEntryPoint(id, contraction.isForbiddenIn(id)));
    else
      linkSymbol(symbols_[id].id, function, /*isDefined=*/!function.isDeclaration(), /*isCopyable=*/true);
  }
  if (entries.empty()) binary.requireCapability(Capability::Linkage); // only a library may have no entry point
  types.finish();

  // What an interface lists depends on the version, which is only now known.
  const std::vector<NodeList> interfaces = findInterfaces();
  for (size_t i = 0; i < entries.size(); ++i) {
    binary.function = &module.functions[kernels_[i]];
    binary.writeText(Section::Entries, Opcode::EntryPoint, {spv::ExecutionModel::Kernel, entries[i]},
                     binary.function->name, interfaces[i]);
  }
  return binary.finish();
}

// Intel's drivers know SYCL by its language.
void ModuleWriter::writeSource() {
  const auto [language, version] = module.spirvSource;
  if (language && findEntry(Kind::SourceLanguage, language))
    return binary.write(Section::Sources, Opcode::Source, {language, version});
  const auto [major, minor] = module.openclVersion;
  const Word sourceVersion = major * 100000 + minor * 1000; // OpenCL C 1.2 is 102000
  binary.write(Section::Sources, Opcode::Source,
               {major ? spv::SourceLanguage::OpenCLC : spv::SourceLanguage::Unknown, sourceVersion});
}

Id ModuleWriter::functionId(FunctionId function, bool isCalled) {
  SymbolState& symbol = symbols_[function];
  if (!symbol.id) symbol.id = binary.newId();
  symbol.isCalled |= isCalled;
  symbols_[user_].uses.push_back(function);
  return symbol.id;
}

Id ModuleWriter::globalId(GlobalId global) {
  if (builtInVariable(module.globals[global]))
    binary.refuse("the builtin variable @" + module.globals[global].name + " can only be loaded from");
  symbols_[user_].uses.push_back(symbolOf(global));
  return symbols_[symbolOf(global)].id;
}

std::pair<Id, Type> ModuleWriter::builtIn(Word builtIn, Type type) {
  auto known = std::ranges::find(builtIns_, builtIn, &BuiltInVariable::builtIn);
  if (known == builtIns_.end()) {
    const Id pointer = types.pointerIn(StorageClass::Input, types.of(type)), id = binary.newId();
    binary.require(Kind::BuiltIn, builtIn);
    binary.write(Section::Declarations, Opcode::Variable, {pointer, id, StorageClass::Input});
    binary.decorate(id, Decoration::BuiltIn, {builtIn});
    binary.decorate(id, Decoration::Constant);
    // Drivers built on the Khronos translator know the variable by this name.
    binary.link(id, "__spirv_BuiltIn" + std::string(findEntry(Kind::BuiltIn, builtIn)->name), spv::LinkageType::Import);
    known = builtIns_.insert(known, {builtIn, type, static_cast<uint32_t>(symbols_.size())});
    symbols_.push_back({id});
  }
  symbols_[user_].uses.push_back(known->symbol);
  return {symbols_[known->symbol].id, known->type};
}

void ModuleWriter::linkSymbol(Id id, const Symbol& symbol, bool isDefined, bool isCopyable) {
  constexpr std::string_view kExtension = "SPV_KHR_linkonce_odr";
  binary.name(id, symbol.name);
  if (!isDefined) return binary.link(id, symbol.name, spv::LinkageType::Import);
  if (symbol.linkage == Linkage::Internal) return;
  if (symbol.linkage != Linkage::LinkOnce || !binary.allows(kExtension))
    return binary.link(id, symbol.name, spv::LinkageType::Export);
  // An inline function is no reason for kernels to need the extension: other modules have their own copies.
  if (binary.isNamed(kExtension) || !isCopyable || kernels_.empty())
    binary.link(id, symbol.name, spv::LinkageType::LinkOnceODR);
}

Word functionControl(Binary& binary, const Function& function) {
  using spv::FunctionControl;
  if (!function.attributes.noInline)
    return function.attributes.alwaysInline ? FunctionControl::Inline : FunctionControl::None;
  if (!function.attributes.find("optnone") ||
      !(binary.isNamed("SPV_INTEL_optnone") || binary.isNamed("SPV_EXT_optnone")))
    return FunctionControl::DontInline;
  binary.require(Kind::FunctionControl, FunctionControl::OptNoneEXT);
  return FunctionControl::DontInline | FunctionControl::OptNoneEXT;
}

Id ModuleWriter::writeStub(FunctionId function, Id id, Stub stub) {
  const bool forwards = stub == Stub::Forwarder;
  const Function& source = module.functions[function];
  const Section section = forwards ? Section::Code : Section::Prototypes;
  const Id result = pointees.resultType(function);
  binary.write(section, Opcode::Function,
               {result, id, functionControl(binary, source), pointees.functionType(function)});
  WordList parameters;
  for (unsigned i = 0; i < source.params.size(); ++i) {
    parameters.push_back(binary.newId());
    binary.write(section, Opcode::FunctionParameter, {pointees.parameterType(function, i), parameters.back()});
  }
  describeParameters(source, parameters);
  if (forwards) {
    binary.write(section, Opcode::Label, {binary.newId()});
    binary.write(section, Opcode::FunctionCall, {result, binary.newId(), symbols_[function].id}, parameters);
    binary.write(section, Opcode::Return, {});
  }
  binary.write(section, Opcode::FunctionEnd, {});
  return id;
}

/// Writes all but the OpEntryPoint, and gives the id for that.
Id ModuleWriter::prepareEntryPoint(FunctionId function, bool forbidsContraction) {
  const Function& kernel = module.functions[function];
  if (!kernel.result.isVoid()) binary.refuse("a kernel cannot return a value");
  Id id = symbols_[function].id;
  if (symbols_[function].isCalled) { // which an entry point may not be
    binary.name(id, kernel.name + ".body");
    id = writeStub(function, binary.newId(), Stub::Forwarder);
  }
  binary.name(id, kernel.name);
  if (binary.context.settings.spirvArgumentTypes) describeArgumentTypes(kernel);
  writeModes(kernel, id, forbidsContraction);
  return id;
}

/// For each kernel, the ids of the variables that it can reach; before 1.4, only of the inputs.
std::vector<NodeList> ModuleWriter::findInterfaces() {
  const uint32_t firstGlobal = symbolOf(0), firstBuiltIn = symbolOf(module.globals.size());
  const uint32_t firstListed = binary.versionReached() >= since::kFullInterfaces ? firstGlobal : firstBuiltIn;
  std::vector<NodeList> uses;
  std::vector<uint32_t> variables;
  for (uint32_t symbol = 0; symbol < symbols_.size(); ++symbol) {
    uses.push_back(symbols_[symbol].uses);
    if (symbol >= firstListed) variables.push_back(symbol);
  }
  std::vector<NodeList> interfaces = findReached(uses, kernels_, variables);
  for (NodeList& interface : interfaces)
    for (uint32_t& place : interface) place = symbols_[variables[place]].id;
  return interfaces;
}

std::string emit(Context& context, Needs* needs) {
  const std::vector<Word> words =
      context.module.target.has(Target::kShaders) ? shader::writeModule(context) : ModuleWriter(context).run();
  if (context.diagnostics.failed()) return {};
  if (needs) *needs = findNeeds(words);
  if (context.settings.fileType == FileType::Null) return {};
  if (context.settings.fileType == FileType::Assembly) return disassemble(words);
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(Word)};
}

} // namespace burin::spirv
