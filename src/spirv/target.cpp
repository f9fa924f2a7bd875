#include "spirv/target.h"

#include "ir/triple.h"
#include "passes/optimiser/simplify.h"
#include "spirv/emit.h"

namespace burin::spirv {
namespace {

constexpr unsigned kDefaultMinorVersion = 4, kNewestMinorVersion = 6;
/// Further spaces, as Khronos's translator numbers them.
constexpr unsigned kDeviceOnlySpace = 5, kHostOnlySpace = 6, kBuiltInSpace = 7, kCodeSpace = 9;

/// The N of spirv64v1.N or spirv1.N.
std::optional<unsigned> versionInTriple(const Module& module) {
  const std::string_view arch = std::string_view(module.triple).substr(0, module.triple.find('-'));
  const size_t dot = arch.find('.');
  return dot == std::string_view::npos ? std::nullopt : std::optional<unsigned>(arch[dot + 1] - '0');
}

bool hasAtomic(const Context& context, Type type, Access access, unsigned /*space*/) {
  switch (access.rmw) {
  case RmwOp::Xchg: return !type.isPointer();
  case RmwOp::Add:
  case RmwOp::Sub:
  case RmwOp::And:
  case RmwOp::Or:
  case RmwOp::Xor:
  case RmwOp::Max:
  case RmwOp::Min:
  case RmwOp::UMax:
  case RmwOp::UMin: return true;
  case RmwOp::FAdd:
  case RmwOp::FSub: return allows(context.settings, "SPV_EXT_shader_atomic_float_add");
  case RmwOp::FMax:
  case RmwOp::FMin: return allows(context.settings, "SPV_EXT_shader_atomic_float_min_max");
  default: return false;
  }
}

/// The host passes a byte: a boolean has no size.
void widenBoolArguments(Function& kernel) {
  for (unsigned i = 0; i < kernel.params.size(); ++i) {
    if (kernel.params[i].type != kI1) continue;
    const Value truth = kernel.param(i);
    kernel.params[i].type = kI8;
    const Value byte = kernel.param(i);
    kernel[truth] = {.op = Op::Trunc, .type = kI1, .count = 1, .in = {byte}};
    kernel.blocks[0].insts.insert(kernel.blocks[0].insts.begin(), truth);
  }
}

/// A function that calls a kernel must pass bytes too.
void widenBoolsForKernels(const Module& module, Function& caller) {
  const auto passesBool = [&](Value value) {
    const Inst& inst = caller[value];
    if (inst.op != Op::Call) return false;
    const Function& callee = module.functions[inst.imm];
    return callee.attributes.isKernel && !callee.isDeclaration() &&
           std::ranges::any_of(caller.operands(inst), [&](Value operand) { return caller.type(operand) == kI1; });
  };
  for (Block& block : caller.blocks) {
    if (std::ranges::none_of(block.insts, passesBool)) continue;
    for (const Value value : std::exchange(block.insts, {})) {
      const unsigned arguments = passesBool(value) ? caller[value].count : 0;
      for (unsigned i = 0; i < arguments; ++i) {
        if (caller.type(caller.operand(value, i)) != kI1) continue;
        block.insts.push_back(caller.add(Op::ZExt, kI8, {caller.operand(value, i)}));
        caller.operands(value)[i] = block.insts.back();
      }
      block.insts.push_back(value);
    }
  }
}

bool selectsStruct(const Inst& inst) { return inst.op == Op::Select && inst.type.kind() == TypeKind::Struct; }

} // namespace

bool standsInForTranslator(const Context& context) {
  return (context.module.wasSpir || context.settings.spirvLeastVersion) &&
         context.module.target.has(Target::kKernels) && !versionInTriple(context.module);
}

unsigned newestVersion(const Context& context) {
  const unsigned ofVulkan = spirvVersionOfVulkan(context.module.triple); // 0 for kernels
  unsigned wanted = standsInForTranslator(context) ? kNewestMinorVersion : kDefaultMinorVersion;
  if (ofVulkan) wanted = ofVulkan;
  if (const std::optional<unsigned> stated = versionInTriple(context.module))
    wanted = ofVulkan ? std::min(*stated, ofVulkan) : *stated;
  const uint32_t most = context.settings.spirvMaxVersion;
  return most ? std::min(wanted, minorOfVersion(most)) : wanted;
}

unsigned minorVersion(const Context& context) { return standsInForTranslator(context) ? 0 : newestVersion(context); }

std::optional<StorageClass::Value> storageOf(const Context& context, unsigned space) {
  if (space == context.module.target.spaces.stack) return StorageClass::Function;
  if (space == context.module.target.spaces.generic) return StorageClass::Generic;
  switch (space) {
  case kGlobalSpace: return StorageClass::CrossWorkgroup;
  case kConstantSpace: return StorageClass::UniformConstant;
  case kLocalSpace: return StorageClass::Workgroup;
  case kDeviceOnlySpace:
  case kHostOnlySpace:
    if (!allows(context.settings, "SPV_INTEL_usm_storage_classes")) return StorageClass::CrossWorkgroup;
    return space == kDeviceOnlySpace ? StorageClass::DeviceOnlyINTEL : StorageClass::HostOnlyINTEL;
  case kBuiltInSpace: return StorageClass::Input;
  case kCodeSpace: return StorageClass::CodeSectionINTEL;
  default: return std::nullopt;
  }
}

Legality legalityOf(const Context& context) {
  return {.vectorLanes = laneCounts({2, 3, 4, 8, 16}),
          .carriesVectors = context.module.hasAnyVectors,
          .hasAggregates = true,
          .selectsAggregates = minorVersion(context) >= since::kSelectOfWhole,
          .hasMemCpy = true,
          .hasAtomic = hasAtomic};
}

llvm::SmallVector<unsigned, 8> countCases(const Function& function, Value terminator, size_t successors) {
  llvm::SmallVector<unsigned, 8> cases(successors);
  const Values pairs = function.operands(terminator).subspan(1); // a case's value, and its place among the successors
  for (size_t i = 0; i < pairs.size(); i += 2) ++cases[function[pairs[i + 1]].imm];
  return cases;
}

void legalizeTypes(Context& context) {
  const Legality legality = legalityOf(context);
  for (Function& function : context.module.functions) {
    if (function.attributes.isKernel && !function.isDeclaration()) widenBoolArguments(function);
    widenBoolsForKernels(context.module, function);
    legalizeConversions(context, function, legality);
    // Intel's CPU runtime crashes on some phis of structs that are put together from chosen members.
    if (!legality.selectsAggregates && function.anyInstruction(selectsStruct)) {
      splitStructPhis(context.module.types, function);
      rewrite(context.module, function, nullptr);
    }
  }
  legalizeModule(context, legality);
}

} // namespace burin::spirv
