// Types, symbols, attributes and global variables. Only the functions that the module's exports reach are translated.
#include "import/translator.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>

namespace burin::import {
namespace {

template <typename T>
std::string spell(const T& printable) {
  std::string text;
  llvm::raw_string_ostream(text) << printable;
  return llvm::StringRef(text).trim().str();
}

/// 0 where the operand is missing or no integer: the verifier does not look into most metadata.
uint32_t numberAt(const llvm::MDNode& node, unsigned index) {
  if (index >= node.getNumOperands()) return 0;
  const auto* number = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(node.getOperand(index));
  return number ? number->getLimitedValue(UINT32_MAX) : 0;
}

llvm::StringRef stringAt(const llvm::MDNode& node, unsigned index) {
  if (index >= node.getNumOperands()) return {};
  const auto* string = llvm::dyn_cast_or_null<llvm::MDString>(node.getOperand(index));
  return string ? string->getString() : llvm::StringRef();
}

std::array<uint32_t, 3> groupSize(const llvm::Function& function, llvm::StringRef kind) {
  const llvm::MDNode* node = function.getMetadata(kind);
  if (!node) return {};
  return {numberAt(*node, 0), std::max(numberAt(*node, 1), 1U), std::max(numberAt(*node, 2), 1U)};
}

bool flushes(llvm::DenormalMode mode) { return mode.inputsAreZero() && mode.outputsAreZero(); }

bool isKernel(llvm::CallingConv::ID convention) {
  return convention == llvm::CallingConv::SPIR_KERNEL || convention == llvm::CallingConv::AMDGPU_KERNEL;
}

/// Where the runtime puts what it needs to start a kernel that other kernels enqueue.
bool isRuntimeHandle(const llvm::GlobalValue& symbol) { return symbol.getSection() == ".amdgpu.kernel.runtime.handle"; }

/// Null for any other function.
const llvm::GlobalValue* runtimeHandleOf(const llvm::Function& function) {
  const llvm::MDNode* node = function.getMetadata(llvm::LLVMContext::MD_associated);
  const auto* handle = node ? llvm::mdconst::dyn_extract_or_null<llvm::GlobalValue>(node->getOperand(0)) : nullptr;
  return handle && isKernel(function.getCallingConv()) && isRuntimeHandle(*handle) ? handle : nullptr;
}

/// A copy serves for a constant, but not for a variable that its real owner may change.
bool isDefinedElsewhere(const llvm::GlobalVariable& global) {
  return global.hasAvailableExternallyLinkage() && !global.isConstant();
}

/// The conventions of graphics stages, whose arguments arrive in fixed registers.
const char* shaderConvention(llvm::CallingConv::ID convention) {
  switch (convention) {
  case llvm::CallingConv::AMDGPU_VS: return "amdgpu_vs";
  case llvm::CallingConv::AMDGPU_GS: return "amdgpu_gs";
  case llvm::CallingConv::AMDGPU_PS: return "amdgpu_ps";
  case llvm::CallingConv::AMDGPU_CS: return "amdgpu_cs";
  case llvm::CallingConv::AMDGPU_HS: return "amdgpu_hs";
  case llvm::CallingConv::AMDGPU_LS: return "amdgpu_ls";
  case llvm::CallingConv::AMDGPU_ES: return "amdgpu_es";
  case llvm::CallingConv::AMDGPU_CS_Chain: return "amdgpu_cs_chain";
  case llvm::CallingConv::AMDGPU_CS_ChainPreserve: return "amdgpu_cs_chain_preserve";
  case llvm::CallingConv::PTX_Kernel: return "ptx_kernel";
  default: return nullptr;
  }
}

constexpr std::pair<std::string_view, std::string Parameter::*> kArgumentMetadata[] = {
    {"kernel_arg_name", &Parameter::sourceName},
    {"kernel_arg_type", &Parameter::typeName},
    {"kernel_arg_base_type", &Parameter::baseTypeName},
    {"kernel_arg_type_qual", &Parameter::typeQualifiers},
    {"kernel_arg_access_qual", &Parameter::accessQualifier},
};

std::string openclTypeName(const llvm::Type& type, bool isSigned) {
  if (const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(&type))
    return openclTypeName(*vector->getElementType(), isSigned) + std::to_string(vector->getNumElements());
  if (!type.isIntegerTy())
    return type.isHalfTy() ? "half" : type.isFloatTy() ? "float" : type.isDoubleTy() ? "double" : "unknown";
  const unsigned width = type.getIntegerBitWidth();
  const std::string name = width == 8    ? "char"
                           : width == 16 ? "short"
                           : width == 32 ? "int"
                           : width == 64 ? "long"
                                         : "i" + std::to_string(width);
  return isSigned ? name : 'u' + name;
}

} // namespace

Op findOp(std::string_view OpInfo::* field, std::string_view wanted) {
  for (unsigned op = 0; op < kOpCount; ++op)
    if (trait::kOps[op].*field == wanted) return static_cast<Op>(op);
  return Op::None;
}

ModuleTranslator::ModuleTranslator(const llvm::Module& source, const ImportOptions& options, bool hasLocations,
                                   Module& module, Diagnostics& diagnostics)
    : source(source), options(options), module(module), diagnostics_(diagnostics), hasLocations_(hasLocations) {
  metadataKinds = {source.getMDKindID("amdgpu.no.fine.grained.memory"), source.getMDKindID("amdgpu.no.remote.memory"),
                   source.getMDKindID("amdgpu.ignore.denormal.mode"), source.getMDKindID("amdgpu.noclobber"),
                   source.getMDKindID("spirv.Decorations")};
}

void ModuleTranslator::run() {
  translateModuleMetadata();
  module.functions.reserve(source.size() + source.alias_size()); // references to them stay valid
  for (const llvm::Function& function : source) {
    const bool isPrivate = function.hasLocalLinkage() || function.hasAvailableExternallyLinkage();
    // OpenCL finds a SPIR-V kernel whatever its linkage, but HSA finds one by its exported symbol.
    const bool isEntry = module.arch == Arch::Amdgpu
                             ? runtimeHandleOf(function) != nullptr
                             : isKernel(function.getCallingConv()) && !function.hasPrivateLinkage();
    const bool isWanted = module.arch == Arch::Vulkan ? function.hasFnAttribute(kShaderStage) // nothing links to it
                                                      : !isPrivate || isEntry || used_.contains(&function);
    if (!function.isDeclaration() && isWanted) functionId(function);
  }
  translateGlobals();
  module.arch == Arch::Vulkan ? translateConstantBuffers() : translateAliases();
  if (module.arch != Arch::Amdgpu) translateExecutionModes();
  for (FunctionId id = 0; id < functions_.size(); ++id) {
    if (functions_[id]->isDeclaration()) continue;
    currentSymbol = functions_[id];
    FunctionTranslator(*this, *functions_[id], module.functions[id]).run();
  }
}

void ModuleTranslator::refuse(std::string cause, std::string mend) {
  if (!refused_.emplace(currentSymbol, cause).second) return;
  Diagnostic diagnostic{Severity::Unsupported, std::move(cause), std::move(mend)};
  if (llvm::isa_and_present<llvm::Function>(currentSymbol))
    diagnostic.function = currentSymbol->getName();
  else if (currentSymbol)
    diagnostic.instruction = "@" + currentSymbol->getName().str();
  // Printing an instruction numbers the whole module.
  constexpr size_t kMaxSpelled = 100;
  if (currentInstruction && refused_.size() <= kMaxSpelled) {
    diagnostic.instruction = spell(*currentInstruction);
    if (const SourceLocation at = location(*currentInstruction); at.line) {
      diagnostic.file = module.files[at.file];
      diagnostic.line = at.line;
      diagnostic.column = at.column;
    }
  }
  diagnostics_.add(std::move(diagnostic));
}

Type ModuleTranslator::type(const llvm::Type* type, unsigned depth) {
  const auto limited = [&](unsigned amount, unsigned limit, const char* what) {
    if (amount <= limit) return amount;
    refuse("the type " + spell(*type) + " is past the limit of " + std::to_string(limit) + " " + what);
    return limit;
  };
  switch (type->getTypeID()) {
  case llvm::Type::VoidTyID: return kVoid;
  case llvm::Type::HalfTyID: return kF16;
  case llvm::Type::BFloatTyID: return kBF16;
  case llvm::Type::FloatTyID: return kF32;
  case llvm::Type::DoubleTyID: return kF64;
  case llvm::Type::IntegerTyID: return Type::integer(limited(type->getIntegerBitWidth(), Type::kMaxWidth, "bits"));
  case llvm::Type::PointerTyID:
    return Type::pointer(limited(type->getPointerAddressSpace(), TypeTable::kSpaces - 1, "for address spaces"));
  case llvm::Type::FixedVectorTyID: {
    const auto* vector = llvm::cast<llvm::FixedVectorType>(type);
    const Type element = this->type(vector->getElementType(), depth);
    if (!element.isCompound()) return element.withLanes(limited(vector->getNumElements(), Type::kMaxLanes, "elements"));
    break;
  }
  case llvm::Type::StructTyID:
  case llvm::Type::ArrayTyID:
  case llvm::Type::TargetExtTyID: return compoundType(type, depth);
  default: break;
  }
  refuse("the type " + spell(*type) + " is not supported",
         type->isFloatingPointTy() ? "use half, bfloat, float or double" : "");
  return kI32;
}

Type ModuleTranslator::compoundType(const llvm::Type* type, unsigned depth) {
  if (const auto known = types_.find(type); known != types_.end()) return known->second;
  if (depth >= kMaxNesting) {
    refuse("types nest deeper than the limit of " + std::to_string(kMaxNesting));
    return kI32;
  }
  Compound compound;
  for (const llvm::Type* member : type->subtypes()) compound.members.push_back(this->type(member, depth + 1));
  if (const auto* record = llvm::dyn_cast<llvm::StructType>(type)) {
    compound.packed = record->isPacked();
    if (record->hasName()) compound.name = record->getName();
  } else if (const auto* opaque = llvm::dyn_cast<llvm::TargetExtType>(type)) {
    if (module.arch == Arch::Amdgpu) refuse("the type " + spell(*type) + " is not supported");
    compound.kind = TypeKind::Opaque;
    compound.name = opaque->getName();
    compound.numbers = opaque->int_params();
  } else {
    compound.kind = TypeKind::Array;
    compound.count = type->getArrayNumElements();
  }
  return types_[type] = module.types.add(std::move(compound));
}

uint32_t ModuleTranslator::blob(const llvm::Constant& constant, llvm::StringRef bytes) {
  const auto [entry, isNew] = blobs_.try_emplace(&constant, module.blobs.size());
  if (isNew) module.blobs.push_back(bytes.str());
  return entry->second;
}

SourceLocation ModuleTranslator::location(const llvm::Instruction& instruction) {
  const llvm::DILocation* at = hasLocations_ && instruction.getDebugLoc() ? instruction.getDebugLoc().get() : nullptr;
  if (!at || !at->getLine()) return {};
  const auto [entry, isNew] = files_.try_emplace(at->getFile(), module.files.size());
  if (isNew) module.files.push_back(at->getFilename().str());
  return {entry->second, at->getLine(), at->getColumn()};
}

Op ModuleTranslator::operationFor(const llvm::Function& intrinsic) {
  const auto [entry, isNew] = intrinsics_.try_emplace(&intrinsic, Op::None);
  if (isNew && intrinsic.getIntrinsicID() != llvm::Intrinsic::not_intrinsic) {
    const llvm::StringRef name = llvm::Intrinsic::getBaseName(intrinsic.getIntrinsicID());
    const bool isForeign = name.starts_with(module.arch == Arch::Amdgpu ? "llvm.spv." : "llvm.amdgcn.");
    if (!isForeign) entry->second = findOp(&OpInfo::intrinsic, name);
  }
  return entry->second;
}

FunctionId ModuleTranslator::functionId(const llvm::Function& function) {
  if (const auto known = symbols_.find(&function); known != symbols_.end()) return known->second;
  return symbols_[&function] = addFunction(function, function);
}

FunctionId ModuleTranslator::addFunction(const llvm::Function& function, const llvm::GlobalValue& symbol) {
  const llvm::GlobalValue* user = currentSymbol;
  if (!currentInstruction) currentSymbol = &function;
  functions_.push_back(&function);
  Function& added = module.functions.emplace_back();
  translateSymbol(symbol, added);
  translateSignature(function, added);
  translateAttributes(function, added.attributes);
  if (module.arch != Arch::Amdgpu) annotate(function, added);
  currentSymbol = user;
  return functions_.size() - 1;
}

GlobalId ModuleTranslator::globalId(const llvm::GlobalVariable& global) {
  const auto known = symbols_.find(&global);
  if (known != symbols_.end()) return known->second;
  refuse("the address of @" + global.getName().str() + " is not supported: it stands for no memory");
  return 0;
}

void ModuleTranslator::translateSymbol(const llvm::GlobalValue& from, Symbol& to) {
  to.name = from.hasName() ? llvm::GlobalValue::dropLLVMManglingEscape(from.getName()).str()
                           : "__unnamed_" + std::to_string(++unnamed_);
  if (from.hasLocalLinkage() || from.hasAvailableExternallyLinkage())
    to.linkage = Linkage::Internal;
  else if (from.hasLinkOnceLinkage())
    to.linkage = Linkage::LinkOnce;
  else
    to.linkage = from.isWeakForLinker() ? Linkage::Weak : Linkage::External;
  to.visibility = from.hasHiddenVisibility()      ? Visibility::Hidden
                  : from.hasProtectedVisibility() ? Visibility::Protected
                                                  : Visibility::Default;
  to.isUsed = used_.contains(&from);
  const auto* function = llvm::dyn_cast<llvm::Function>(&from);
  if (module.arch == Arch::Amdgpu && (function ? runtimeHandleOf(*function) != nullptr : isRuntimeHandle(from))) {
    to.linkage = Linkage::External;
    to.visibility = Visibility::Protected;
  }
}

void ModuleTranslator::translateSignature(const llvm::Function& from, Function& to) {
  using llvm::Attribute;
  to.result = type(from.getReturnType());
  to.params.resize(from.arg_size());
  for (unsigned index = 0; index < to.params.size(); ++index) {
    Parameter& param = to.params[index];
    param.type = type(from.getFunctionType()->getParamType(index));
    if (!from.isDeclaration()) param.name = from.getArg(index)->getName();
    const auto passes = [&](Parameter::Passing passing, Attribute attribute) {
      param.passing = passing;
      param.pointee = type(attribute.getValueAsType());
    };
    for (const Attribute attribute : from.getAttributes().getParamAttrs(index)) {
      if (attribute.hasAttribute("amdgpu-hidden-argument"))
        refuse("the attribute amdgpu-hidden-argument is not supported",
               "read hidden arguments through llvm.amdgcn.implicitarg.ptr");
      if (attribute.isStringAttribute()) continue;
      switch (attribute.getKindAsEnum()) {
      case Attribute::ByVal: passes(Parameter::Passing::ByVal, attribute); break;
      case Attribute::ByRef: passes(Parameter::Passing::ByRef, attribute); break;
      case Attribute::StructRet: passes(Parameter::Passing::StructReturn, attribute); break;
      case Attribute::Alignment: param.alignment = std::min<uint64_t>(attribute.getValueAsInt(), 1U << 31); break;
      case Attribute::NoAlias: param.noAlias = true; break;
      case Attribute::Captures: param.noCapture = llvm::capturesNothing(attribute.getCaptureInfo()); break;
      case Attribute::ReadNone:
      case Attribute::ReadOnly: param.readOnly = true; break;
      case Attribute::WriteOnly: param.writeOnly = true; break;
      case Attribute::ZExt: param.zeroExtend = true; break;
      case Attribute::SExt: param.signExtend = true; break;
      case Attribute::InReg: param.inRegister = true; break;
      default: break;
      }
    }
  }
  if (!isKernel(from.getCallingConv())) return;
  for (const auto& [kind, field] : kArgumentMetadata)
    if (const llvm::MDNode* node = from.getMetadata(kind))
      for (unsigned index = 0; index < to.params.size(); ++index) to.params[index].*field = stringAt(*node, index);
}

void ModuleTranslator::translateAttributes(const llvm::Function& from, FunctionAttributes& to) {
  to.isKernel = isKernel(from.getCallingConv());
  to.isVariadic = from.isVarArg();
  to.noInline = from.hasFnAttribute(llvm::Attribute::NoInline);
  to.alwaysInline = from.hasFnAttribute(llvm::Attribute::AlwaysInline);
  to.convergent = from.isConvergent();
  to.readsMemory = !from.onlyWritesMemory();
  to.writesMemory = !from.onlyReadsMemory();
  if (from.getIntrinsicID() != llvm::Intrinsic::not_intrinsic)
    to.intrinsic = llvm::Intrinsic::getBaseName(from.getIntrinsicID());
  if (from.isDeclaration()) return;

  if (const char* convention = shaderConvention(from.getCallingConv()))
    refuse(std::string("the calling convention ") + convention + " is not supported",
           "entry points are amdgpu_kernel or spir_kernel");
  to.isStrict = from.hasFnAttribute(llvm::Attribute::StrictFP);
  to.flushDenormals32 = flushes(from.getDenormalMode(llvm::APFloat::IEEEsingle()));
  to.flushDenormals64 = flushes(from.getDenormalMode(llvm::APFloat::IEEEdouble()));
  to.requiredGroupSize = groupSize(from, "reqd_work_group_size");
  if (module.arch == Arch::Vulkan) translateShaderStage(from, to);
  to.groupSizeHint = groupSize(from, "work_group_size_hint");
  for (const llvm::Attribute attribute : from.getAttributes().getFnAttrs()) {
    if (!attribute.isStringAttribute()) continue;
    const llvm::StringRef key = attribute.getKindAsString(), value = attribute.getValueAsString();
    if (key == "target-cpu") {
      to.cpu = value;
    } else if (key == "target-features") {
      to.features = value;
    } else if (key == "uniform-work-group-size") {
      to.uniformGroupSize = value != "false";
    } else if (key == "amdgpu-flat-work-group-size") {
      const auto [first, second] = value.split(',');
      uint32_t least = 0, most = 0;
      if (llvm::to_integer(first.trim(), least) && llvm::to_integer(second.trim(), most) && least && least <= most &&
          most <= to.maxFlatGroupSize) {
        to.minFlatGroupSize = least;
        to.maxFlatGroupSize = most;
      }
    } else {
      to.others.emplace_back(key, value);
    }
  }
  if (const llvm::MDNode* node = from.getMetadata("intel_reqd_sub_group_size"))
    to.others.emplace_back("intel_reqd_sub_group_size", std::to_string(numberAt(*node, 0)));
  if (const llvm::MDNode* node = from.getMetadata("vec_type_hint"); node && node->getNumOperands() == 2)
    if (const auto* sample = llvm::dyn_cast_if_present<llvm::ValueAsMetadata>(node->getOperand(0).get()))
      to.others.emplace_back("vec_type_hint", openclTypeName(*sample->getType(), numberAt(*node, 1)));
  if (const llvm::GlobalValue* handle = runtimeHandleOf(from))
    to.others.emplace_back("runtime-handle", handle->getName());
  if (!std::ranges::is_sorted(to.others)) std::ranges::sort(to.others);
  if (from.hasPrefixData() || from.hasPrologueData()) refuse("prefix and prologue data are not supported");
  if (module.arch == Arch::Amdgpu && to.numberOf("amdgpu-dynamic-vgpr-block-size"))
    refuse("the attribute amdgpu-dynamic-vgpr-block-size is not supported");
}

void ModuleTranslator::translateGlobals() {
  std::vector<const llvm::GlobalVariable*> variables;
  for (const llvm::GlobalVariable& from : source.globals()) {
    currentSymbol = &from;
    const llvm::StringRef name = from.getName();
    if ((name == "llvm.global_ctors" || name == "llvm.global_dtors") && from.hasInitializer() &&
        !from.getInitializer()->isNullValue())
      refuse("global constructors and destructors (" + name.str() + ") are not supported");
    if (name.starts_with("llvm.") && from.hasAppendingLinkage()) continue;
    if (from.getSection() == "llvm.metadata" && llvm::all_of(from.users(), llvm::IsaPred<llvm::Constant>)) continue;
    if (from.isThreadLocal()) refuse("thread-local variables are not supported");
    symbols_[&from] = variables.size();
    variables.push_back(&from);
    Global& to = module.globals.emplace_back();
    translateSymbol(from, to);
    to.type = type(from.getValueType());
    to.space = type(from.getType()).space();
    to.alignment = from.getAlignment();
    to.isConstant = from.isConstant();
    to.section = from.getSection();
    if (const auto range = from.getAbsoluteSymbolRange(); range && range->isSingleElement())
      to.address = range->getSingleElement()->getLimitedValue(UINT32_MAX);
    if (isDefinedElsewhere(from)) to.linkage = Linkage::External;
    if (module.arch != Arch::Amdgpu) annotate(from, to);
  }
  ValueTranslator initializers(*this, module.initializers);
  for (GlobalId id = 0; id < variables.size(); ++id) {
    currentSymbol = variables[id];
    if (variables[id]->hasInitializer() && !isDefinedElsewhere(*variables[id]))
      module.globals[id].initializer = initializers.value(variables[id]->getInitializer());
  }
}

/// Uses of an alias are uses of what it stands for. An exported one also needs a symbol.
void ModuleTranslator::translateAliases() {
  const auto isInDeviceMemory = [](const llvm::GlobalVariable& variable) {
    return llvm::is_contained({0U, 1U, 4U}, variable.getAddressSpace());
  };
  const auto addAlias = [&](const llvm::GlobalAlias& alias, GlobalId target) {
    Global& added = module.globals.emplace_back();
    translateSymbol(alias, added);
    added.space = module.globals[target].space;
    added.initializer = module.initializers.leaf(Op::GlobalAddress, Type::pointer(added.space), target);
  };
  for (const llvm::GlobalAlias& alias : source.aliases()) {
    if (alias.hasLocalLinkage()) continue;
    currentSymbol = &alias;
    const llvm::Value* target = alias.getAliasee()->stripPointerCastsAndAliases();
    const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(target);
    if (const auto* function = llvm::dyn_cast<llvm::Function>(target))
      addFunction(*function, alias);
    else if (variable && symbols_.contains(variable) &&
             module.globals[globalId(*variable)].linkage == Linkage::Internal)
      translateSymbol(alias, module.globals[globalId(*variable)]);
    else if (variable && symbols_.contains(variable) && module.arch == Arch::Amdgpu && isInDeviceMemory(*variable))
      addAlias(alias, globalId(*variable));
    else
      refuse("a second exported name for a variable (an alias) is not supported",
             "make the alias or the variable internal");
  }
}

void ModuleTranslator::translateModuleMetadata() {
  for (const bool compilerUsed : {false, true}) {
    llvm::SmallVector<llvm::GlobalValue*> listed;
    llvm::collectUsedGlobalVariables(source, listed, compilerUsed);
    used_.insert_range(listed);
  }
  if (!llvm::StringRef(source.getModuleInlineAsm()).trim().empty()) refuse("module-level assembly is not supported");
  if (const llvm::NamedMDNode* versions = source.getNamedMetadata("opencl.ocl.version");
      versions && versions->getNumOperands())
    module.openclVersion = {numberAt(*versions->getOperand(0), 0), numberAt(*versions->getOperand(0), 1)};
  if (const auto* version =
          llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(source.getModuleFlag("amdhsa_code_object_version")))
    module.codeObjectVersion = version->getLimitedValue(UINT32_MAX) / 100;
  if (const llvm::NamedMDNode* formats = source.getNamedMetadata("llvm.printf.fmts"))
    for (const llvm::MDNode* format : formats->operands()) module.printfFormats.push_back(stringAt(*format, 0).str());
}

} // namespace burin::import
