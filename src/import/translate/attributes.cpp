// What a function's attributes and metadata say of it and its parameters.
#include "import/translate/translator.h"

#include <llvm/ADT/StringExtras.h>

namespace burin::import {
namespace {

constexpr std::pair<Tag, std::string Parameter::*> kArgumentMetadata[] = {
    {Tag::KernelArgName, &Parameter::sourceName},        {Tag::KernelArgType, &Parameter::typeName},
    {Tag::KernelArgBaseType, &Parameter::baseTypeName},  {Tag::KernelArgQualifiers, &Parameter::typeQualifiers},
    {Tag::KernelArgAccess, &Parameter::accessQualifier},
};

/// LLVM allows twice this, which a Parameter cannot hold.
constexpr uint32_t kMaxParameterAlignment = 1U << 31;

std::array<uint32_t, 3> groupSize(const source::Module& input, NodeId node) {
  if (!node) return {};
  return {wordAt(input, node, 0), std::max(wordAt(input, node, 1), 1U), std::max(wordAt(input, node, 2), 1U)};
}

std::string openclTypeName(const source::Type* type, bool isSigned) {
  using Kind = source::Type::Kind;
  if (type->is(Kind::Vector)) return openclTypeName(type->scalar, isSigned) + std::to_string(type->number);
  if (!type->isInteger())
    return type->is(Kind::Half) || type->is(Kind::Float) || type->is(Kind::Double) ? spell(type) : "unknown";
  const uint64_t width = type->number;
  const std::string name = width == 8    ? "char"
                           : width == 16 ? "short"
                           : width == 32 ? "int"
                           : width == 64 ? "long"
                                         : spell(type);
  return isSigned ? name : 'u' + name;
}

/// The text is "least,most". One that is malformed or out of range leaves the default.
void takeFlatGroupSize(llvm::StringRef range, FunctionAttributes& to) {
  const auto [first, second] = range.split(',');
  uint32_t least = 0, most = 0;
  if (llvm::to_integer(first.trim(), least) && llvm::to_integer(second.trim(), most) && least && least <= most &&
      most <= to.maxFlatGroupSize) {
    to.minFlatGroupSize = least;
    to.maxFlatGroupSize = most;
  }
}

} // namespace

void ModuleTranslator::translateSignature(const source::Symbol& from, Function& to) {
  to.result = type(from.type->result());
  to.params.resize(from.type->parameters().size());
  for (unsigned index = 0; index < to.params.size(); ++index) {
    Parameter& param = to.params[index];
    param.type = type(from.type->parameters()[index]);
    if (from.parameters.empty()) continue;
    const source::Attributes& given = from.parameters[index].attributes;
    if (given.find("amdgpu-hidden-argument"))
      refuse("the attribute amdgpu-hidden-argument is not supported",
             "read hidden arguments through llvm.amdgcn.implicitarg.ptr");
    if (given.passesInMemory() && given.pointee) {
      using enum Parameter::Passing;
      param.passing = given.has(Attribute::ByVal) ? ByVal : given.has(Attribute::ByRef) ? ByRef : StructReturn;
      param.pointee = type(given.pointee);
    }
    param.alignment = std::min<uint64_t>(given.alignment, kMaxParameterAlignment);
    param.noAlias = given.has(Attribute::NoAlias);
    param.noCapture = given.has(Attribute::NoCapture);
    param.readOnly = given.has(Attribute::ReadOnly) || given.has(Attribute::ReadNone);
    param.writeOnly = given.has(Attribute::WriteOnly);
    param.zeroExtend = given.has(Attribute::ZeroExt);
    param.signExtend = given.has(Attribute::SignExt);
    param.inRegister = given.has(Attribute::InReg);
  }
}

void ModuleTranslator::translateAttributes(const source::Symbol& from, FunctionAttributes& to) {
  const source::Attributes& given = from.attributes;
  to.isKernel = from.isKernel();
  to.isVariadic = from.type->isVariadic;
  to.noInline = given.has(Attribute::NoInline);
  to.alwaysInline = given.has(Attribute::AlwaysInline);
  to.convergent = given.has(Attribute::Convergent);
  to.readsMemory = !given.has(Attribute::ReadNone) && !given.has(Attribute::WriteOnly);
  to.writesMemory = !given.has(Attribute::ReadNone) && !given.has(Attribute::ReadOnly);
  if (from.intrinsic) to.intrinsic = from.intrinsic->name;
  if (!from.hasBody) return;

  if (const source::Convention convention = source::conventionNumbered(from.convention);
      convention.role == source::Convention::Role::Foreign)
    refuse("the calling convention " + std::string(convention.text) + " is not supported",
           "entry points are amdgpu_kernel or spir_kernel");
  to.isCold = given.has(Attribute::Cold) || given.has(Attribute::NoReturn); // what never returns runs once at most
  to.isOptimised = from.hasLocalUnnamedAddress; // which LLVM's optimiser infers, and front ends do not state
  to.isStrict = given.has(Attribute::StrictFp);
  if (module.target.has(Target::kShaders)) translateShaderStage(from, to);
  translateStrings(from, to);
  to.flushDenormals32 = to.denormals(/*ofFloats=*/true).flushesAll();
  to.flushDenormals64 = to.denormals(/*ofFloats=*/false).flushesAll();
  if (from.hasPrefixData) refuse("prefix and prologue data are not supported");
  if (module.target.has(Target::kCodeObject) && to.numberOf("amdgpu-dynamic-vgpr-block-size"))
    refuse("the attribute amdgpu-dynamic-vgpr-block-size is not supported");
}

void ModuleTranslator::translateStrings(const source::Symbol& from, FunctionAttributes& to) {
  to.others.reserve(from.attributes.strings.size());
  for (const auto& [key, value] : from.attributes.strings) {
    input.budget.charge(sizeof to.others[0] + key.size() + value.size());
    if (key == "frame-pointer" || key.starts_with("no-frame-pointer-elim")) continue; // for a CPU's debugger
    if (key == "target-cpu")
      to.cpu = value;
    else if (key == "target-features")
      to.features = value;
    else if (key == "uniform-work-group-size")
      to.uniformGroupSize = value != "false";
    else if (key == "amdgpu-flat-work-group-size")
      takeFlatGroupSize(value, to);
    else
      to.others.emplace_back(key, value);
  }
}

void ModuleTranslator::translateAttachments(const source::Symbol& from, Function& to) {
  if (isForOpenCl() && from.hasBody) translateIntelAttributes(from, to);
  if (from.attachments.empty()) return;
  for (const auto& [tag, field] : kArgumentMetadata)
    if (const NodeId node = from.isKernel() ? from.attachments.find(tag) : 0)
      for (unsigned index = 0; index < to.params.size(); ++index)
        to.params[index].*field = copy(input.stringOf(input.operandOf(node, index)));
  if (module.target.has(Target::kCompiledAgain)) annotate(from, to);
  if (!from.hasBody) return;

  FunctionAttributes& attributes = to.attributes;
  if (!module.target.has(Target::kShaders))
    attributes.requiredGroupSize = groupSize(input, from.attachments.find(Tag::RequiredGroupSize));
  attributes.groupSizeHint = groupSize(input, from.attachments.find(Tag::GroupSizeHint));
  if (const NodeId node = from.attachments.find(Tag::RequiredSubgroupSize))
    attributes.others.emplace_back("intel_reqd_sub_group_size", std::to_string(wordAt(input, node, 0)));
  if (const NodeId node = from.attachments.find(Tag::VectorHint); input.operandsOf(node).size() == 2)
    if (const Constant* sample = input.constantOf(input.operandOf(node, 0)))
      attributes.others.emplace_back("vec_type_hint",
                                     openclTypeName(sample->type, /*isSigned=*/wordAt(input, node, 1)));
  if (const source::Symbol* handle = runtimeHandleOf(from))
    attributes.others.emplace_back("runtime-handle", copy(handle->name));
  if (!std::ranges::is_sorted(attributes.others)) std::ranges::sort(attributes.others);
}

} // namespace burin::import
