// What a module says about its contents: decorations, execution modes, alias scopes and source files.
#include "spirv/module_writer.h"

namespace burin::spirv {
namespace {

using spv::ExecutionMode;
using spv::FPFastMathMode;
using spv::FunctionParameterAttribute;

constexpr Word kSpecialValues = FPFastMathMode::NotNaN | FPFastMathMode::NotInf | FPFastMathMode::NSZ;
constexpr Word kRearranging = FPFastMathMode::AllowContract | FPFastMathMode::AllowReassoc;
constexpr Word kEveryLicence =
    kSpecialValues | kRearranging | FPFastMathMode::AllowRecip | FPFastMathMode::AllowTransform;

const Annotation* findMode(const Function& function, Word mode, llvm::function_ref<bool(const Annotation&)> fits = {}) {
  for (const Annotation& each : function.annotations)
    if (each.kind == Annotation::Kind::ExecutionMode && each.words[0] == mode && (!fits || fits(each))) return &each;
  return nullptr;
}

/// A string is padded with zeros, so only its last word has a top byte of zero.
bool endsString(Word word) { return word >> 24 == 0; }

/// The operands that follow a decoration or a mode in `words`; of a string, only the last word. None unless they are
/// what the entry takes.
std::optional<llvm::SmallVector<std::pair<Kind, Word>>> literalsOf(const Entry& entry, Words words) {
  llvm::SmallVector<std::pair<Kind, Word>> literals;
  OperandCursor cursor(entry);
  for (size_t at = 1; at < words.size(); ++at) {
    const std::optional<Kind> kind = cursor.next();
    if (!kind || categoryOf(*kind) == Category::Id) return std::nullopt;
    while (*kind == Kind::LiteralString && at < words.size() && !endsString(words[at])) ++at;
    if (at == words.size() || (categoryOf(*kind) == Category::Choice && !findEntry(*kind, words[at])))
      return std::nullopt;
    literals.emplace_back(*kind, words[at]);
  }
  return cursor.isComplete() ? std::optional(literals) : std::nullopt;
}

/// A kernel gives the same results without these: they tune caches or an FPGA's circuit, or are for shaders.
bool onlyAdvises(const Entry& decoration) {
  return decoration.name.starts_with("CacheControl") || decoration.name.ends_with("ALTERA") ||
         decoration.capability == Capability::Shader || decoration.value == Decoration::InitModePreviewINTEL ||
         decoration.value == Decoration::ImplementInCSRINTEL;
}

/// Whether the decoration says nothing of such a value.
bool isMisplaced(Word decoration, Op op, Type type) {
  switch (decoration) {
  case Decoration::Restrict:
  case Decoration::Aliased:
  case Decoration::Volatile:
  case Decoration::Coherent:
  case Decoration::Alignment:
  case Decoration::MaxByteOffset: return !type.isPointer();
  case Decoration::FPRoundingMode:
  case Decoration::SaturatedConversion: return is(op, trait::Leaf);
  default: return false;
  }
}

} // namespace

WordList ModuleWriter::admit(const Annotation& annotation) {
  const Kind kind = annotation.kind == Annotation::Kind::Decoration ? Kind::Decoration : Kind::ExecutionMode;
  WordList words(annotation.words.begin(), annotation.words.end());
  // Host access has had two numbers, each with an extension of its own.
  constexpr Word kHostAccess[] = {Decoration::HostAccessINTEL, Decoration::HostAccessPreviewINTEL};
  if (kind == Kind::Decoration && llvm::is_contained(kHostAccess, words[0]) && !binary.offers(kind, words[0]))
    words[0] = binary.offers(kind, Decoration::HostAccessPreviewINTEL) ? Decoration::HostAccessPreviewINTEL
                                                                       : Decoration::HostAccessINTEL;

  const Entry* entry = findEntry(kind, words[0]);
  const bool isHint = annotation.isHint || (entry && kind == Kind::Decoration && onlyAdvises(*entry));
  if (!entry) {
    if (isHint)
      binary.warn("an annotation names the unknown decoration " + std::to_string(words[0]) + ", which is left out");
    else
      binary.require(kind, words[0]); // which refuses it
    return {};
  }
  // Before 1.4 an annotation needs an extension that is meant for HLSL, and that OpenCL drivers lack.
  const bool isTooOld = kind == Kind::Decoration && words[0] == Decoration::UserSemantic &&
                        binary.newest < since::kUserSemantic && !binary.isNamed(entry->extensions);
  if (isHint && (isTooOld || !binary.offers(kind, words[0]))) {
    binary.warnOfLoss(*entry);
    return {};
  }
  // SYCL gives a truth to a decoration that takes nothing: it says whether the decoration applies.
  const bool hasTruth = kind == Kind::Decoration && !entry->operandCount && words.size() == 2 && words[1] <= 1;
  if (hasTruth) {
    const bool applies = words.pop_back_val() != 0;
    if (!applies) return {};
  }
  const auto literals = literalsOf(*entry, words);
  if (!literals) {
    const std::string cause =
        "the metadata for " + std::string(entry->name) + " does not give the literals that it takes";
    annotation.isHint ? binary.warn(cause + ", and is left out") : binary.refuse(cause);
    return {};
  }
  binary.require(kind, words[0]);
  for (const auto& [operand, value] : *literals) binary.require(operand, value);
  return words;
}

void ModuleWriter::annotate(Id id, const Annotation& annotation, Op op, Type type) {
  if (annotation.kind == Annotation::Kind::MaxError && binary.isNamed("SPV_INTEL_fp_max_error"))
    binary.decorate(id, Decoration::FPMaxErrorDecorationINTEL, annotation.words);
  if (annotation.kind != Annotation::Kind::Decoration) return;
  const Word decoration = annotation.words[0];
  if (decoration == Decoration::LinkageAttributes) return; // the symbol's own linkage is written
  if (isMisplaced(decoration, op, type))
    return binary.warn(std::string(findEntry(Kind::Decoration, decoration)->name) +
                       " is left out where it means nothing");
  if (const WordList words = admit(annotation); !words.empty()) binary.decorateAsAsked(id, words);
}

Id ModuleWriter::aliasList(const Annotation& annotation) {
  Id& list = aliasLists_[annotation.words];
  if (list) return list;
  const auto declared = [&](Word number, Word opcode, Words operands) {
    Id& id = aliasIds_[number];
    if (!id) binary.write(Section::Aliasing, opcode, {id = binary.newId()}, operands);
    return id;
  };
  WordList scopes;
  for (size_t i = 0; i < annotation.words.size(); i += 2) {
    const Id domain = declared(annotation.words[i], Opcode::AliasDomainDeclINTEL, {});
    scopes.push_back(declared(annotation.words[i + 1], Opcode::AliasScopeDeclINTEL, {domain}));
  }
  binary.write(Section::Aliasing, Opcode::AliasScopeListDeclINTEL, {list = binary.newId()}, scopes);
  return list;
}

void ModuleWriter::describeParameters(const Function& function, Words ids) {
  constexpr size_t kMaxParameters = 255;
  if (ids.size() > kMaxParameters)
    binary.refuse("the function has " + std::to_string(ids.size()) + " parameters, past SPIR-V's limit of 255");
  for (unsigned i = 0; i < ids.size(); ++i) {
    const Parameter& param = function.params[i];
    const auto mark = [&](bool applies, Word attribute) {
      if (applies) binary.decorate(ids[i], Decoration::FuncParamAttr, {attribute});
    };
    binary.name(ids[i], param.sourceName.empty() ? param.name : param.sourceName);
    mark(param.zeroExtend && param.type.isInt() && !param.type.isBool(), FunctionParameterAttribute::Zext);
    mark(param.signExtend && param.type.isInt() && !param.type.isBool(), FunctionParameterAttribute::Sext);
    if (!param.type.isPointer()) continue;
    const auto isQualified = [&](const char* word) { return param.typeQualifiers.find(word) != std::string::npos; };
    const bool isCopied = param.passing == Parameter::Passing::ByVal ||
                          (param.passing == Parameter::Passing::ByRef && function.attributes.isKernel);
    mark(isCopied, FunctionParameterAttribute::ByVal);
    mark(param.passing == Parameter::Passing::StructReturn, FunctionParameterAttribute::Sret);
    mark(param.noAlias || isQualified("restrict"), FunctionParameterAttribute::NoAlias);
    mark(param.noCapture, FunctionParameterAttribute::NoCapture);
    mark(param.readOnly, FunctionParameterAttribute::NoWrite);
    if (isQualified("volatile")) binary.decorate(ids[i], Decoration::Volatile);
    if (param.alignment) binary.decorate(ids[i], Decoration::Alignment, {param.alignment});
  }
}

/// As strings such as "kernel_arg_type.NAME.int*,float,", as llvm-spirv can write them.
void ModuleWriter::describeArgumentTypes(const Function& kernel) {
  for (const auto& [key, field] : {std::pair("kernel_arg_type.", &Parameter::typeName),
                                   std::pair("kernel_arg_type_qual.", &Parameter::typeQualifiers)}) {
    if (kernel.params.empty() || kernel.params[0].typeName.empty()) return;
    std::string text = key + kernel.name + '.';
    for (const Parameter& param : kernel.params) text += param.*field + ',';
    binary.writeText(Section::Sources, Opcode::String, {binary.newId()}, text);
  }
}

void ModuleWriter::writeModes(const Function& function, Id id, bool forbidsContraction) {
  const auto write = [&](Word mode, Words literals) {
    if (findMode(function, mode)) return; // what the metadata states is written below
    binary.require(Kind::ExecutionMode, mode);
    binary.write(Section::Modes, Opcode::ExecutionMode, {id, mode}, literals);
  };
  const FunctionAttributes& attributes = function.attributes;
  if (attributes.requiredGroupSize[0]) write(ExecutionMode::LocalSize, attributes.requiredGroupSize);
  if (attributes.groupSizeHint[0]) write(ExecutionMode::LocalSizeHint, attributes.groupSizeHint);
  if (const std::string* size = attributes.find("intel_reqd_sub_group_size"))
    write(ExecutionMode::SubgroupSize, {static_cast<Word>(std::strtoul(size->c_str(), nullptr, 10))});

  for (const Annotation& mode : function.annotations) {
    if (mode.kind != Annotation::Kind::ExecutionMode || mode.words[0] == ExecutionMode::FPFastMathDefault) continue;
    // With float controls, writeFloatModes says these two through FPFastMathDefault.
    const bool isReplaced =
        mode.words[0] == ExecutionMode::ContractionOff || mode.words[0] == ExecutionMode::SignedZeroInfNanPreserve;
    const bool isRepeat =
        findMode(function, mode.words[0], [&](auto& other) { return other.words == mode.words; }) != &mode;
    if (isRepeat || (isReplaced && hasFloatControls)) continue;
    if (const WordList words = admit(mode); !words.empty())
      binary.write(Section::Modes, Opcode::ExecutionMode, {id}, words);
  }
  if (hasFloatControls) return writeFloatModes(function, id);
  // Without its extension a default is dropped: it only grants licences.
  if (forbidsContraction) write(ExecutionMode::ContractionOff, {});
}

void ModuleWriter::useFloatControls() {
  binary.raiseVersion(since::kModesWithIds);
  binary.requireCapability(Capability::FloatControls2);
}

/// An FPFastMathDefault for each float type that has one stated, or that must be denied the driver's own licences.
void ModuleWriter::writeFloatModes(const Function& function, Id id) {
  const bool isContractionOff = findMode(function, ExecutionMode::ContractionOff) != nullptr;
  const bool statesDefaults = findMode(function, ExecutionMode::FPFastMathDefault) != nullptr;
  for (const Type type : {kF16, kF32, kF64}) {
    const Annotation* stated = findMode(function, ExecutionMode::FPFastMathDefault,
                                        [&](auto& mode) { return mode.type == type && mode.words.size() == 2; });
    const bool preserves = findMode(function, ExecutionMode::SignedZeroInfNanPreserve,
                                    [&](auto& mode) { return mode.words.back() == type.width(); }) != nullptr;
    const bool isStrict = isContractionOff || (!statesDefaults && !module.allowsContraction);
    if (!stated && !preserves && !(isStrict && types.isDeclared(type))) continue;

    const Word flags = stated ? stated->words[1] : 0;
    if (flags & ~kEveryLicence) binary.refuse("FPFastMathDefault has flags that it does not allow");
    if (isContractionOff && flags & FPFastMathMode::AllowContract)
      binary.refuse("ContractionOff contradicts an FPFastMathDefault with AllowContract");
    if (preserves && flags & kSpecialValues)
      binary.refuse("SignedZeroInfNanPreserve contradicts an FPFastMathDefault with NotNaN, NotInf or NSZ");
    if (flags & FPFastMathMode::AllowTransform && (flags & kRearranging) != kRearranging)
      binary.refuse("an FPFastMathDefault with AllowTransform needs both AllowReassoc and AllowContract");
    useFloatControls();
    binary.write(Section::Modes, Opcode::ExecutionModeId,
                 {id, ExecutionMode::FPFastMathDefault, types.stored(type), types.number(kI32, flags)});
  }
}

} // namespace burin::spirv
