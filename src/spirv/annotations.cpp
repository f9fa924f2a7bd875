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

/// Checks the operands that metadata gives for a decoration or a mode, and declares what they need.
bool admitLiterals(Binary& binary, Kind kind, Words words) {
  const Entry* entry = findEntry(kind, words[0]);
  binary.require(kind, words[0]);
  if (!entry) return false;
  OperandCursor cursor(*entry);
  const bool repeats = std::ranges::any_of(entry->operands(), &Operand::repeats);
  size_t at = 1;
  bool fits = true;
  for (; at < words.size() && fits; ++at) {
    const std::optional<Kind> operand = cursor.next();
    fits = operand && categoryOf(*operand) != Category::Id;
    if (!fits) break;
    while (*operand == Kind::LiteralString && at < words.size() && words[at] >> 24) ++at;
    fits = at < words.size();
    if (fits) binary.require(*operand, words[at]);
  }
  if (fits && (repeats || !cursor.next())) return true;
  binary.refuse("the metadata for " + std::string(entry->name) + " does not give the literals that it takes");
  return false;
}

} // namespace

void ModuleWriter::annotate(Id id, const Annotation& annotation) {
  const Words words = annotation.words;
  if (annotation.kind == Annotation::Kind::MaxError && binary.allows("SPV_INTEL_fp_max_error"))
    binary.decorate(id, Decoration::FPMaxErrorDecorationINTEL, words);
  if (annotation.kind != Annotation::Kind::Decoration) return;
  if (words[0] == Decoration::LinkageAttributes) return; // the symbol's own linkage is written
  if (admitLiterals(binary, Kind::Decoration, words)) binary.decorate(id, words[0], words.subspan(1));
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

Id ModuleWriter::fileId(uint32_t file) {
  if (!fileIds_[file])
    binary.writeText(Section::Sources, Opcode::String, {fileIds_[file] = binary.newId()}, module.files[file]);
  return fileIds_[file];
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

void ModuleWriter::writeModes(const Function& function, Id id) {
  const auto write = [&](Word mode, Words literals) {
    if (findMode(function, mode)) return;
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
    const bool isReplaced =
        mode.words[0] == ExecutionMode::ContractionOff || mode.words[0] == ExecutionMode::SignedZeroInfNanPreserve;
    const bool isRepeat =
        findMode(function, mode.words[0], [&](auto& other) { return other.words == mode.words; }) != &mode;
    if (!isRepeat && !(isReplaced && hasFloatControls) && admitLiterals(binary, Kind::ExecutionMode, mode.words))
      binary.write(Section::Modes, Opcode::ExecutionMode, {id}, mode.words);
  }
  if (hasFloatControls) return writeFloatModes(function, id);
  // Without its extension a default is dropped: it only grants licences.
  if (!module.allowsContraction) write(ExecutionMode::ContractionOff, {});
}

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
    binary.requireCapability(Capability::FloatControls2);
    binary.write(Section::Modes, Opcode::ExecutionModeId,
                 {id, ExecutionMode::FPFastMathDefault, types.stored(type), types.number(kI32, flags)});
  }
}

} // namespace burin::spirv
