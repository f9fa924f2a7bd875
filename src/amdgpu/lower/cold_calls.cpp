#include "amdgpu/lower/cold_calls.h"

#include "amdgpu/intrinsic_names.h"
#include "amdgpu/spaces.h"
#include "passes/copy_callees.h"

#include <llvm/ADT/STLExtras.h>

namespace burin::amdgpu {
namespace {

/// Of parameters and result together. A function that takes more is copied, which saves passing them through memory.
constexpr uint64_t kMostPassedBytes = 1024;

/// The string attributes that set a kernel's float modes, which hold in all that it calls.
bool setsMode(const std::pair<std::string, std::string>& attribute) {
  const std::string& key = attribute.first;
  return key.starts_with("denormal-fp-math") || key == "amdgpu-ieee" || key == "amdgpu-dx10-clamp";
}

bool runAlike(const FunctionAttributes& a, const FunctionAttributes& b) {
  return a.cpu == b.cpu && a.features == b.features &&
         llvm::equal(llvm::make_filter_range(a.others, setsMode), llvm::make_filter_range(b.others, setsMode));
}

/// Gives a callee the chip and the float modes that a copy of it in the kernel would have.
void takeSetUp(FunctionAttributes& callee, const FunctionAttributes& kernel) {
  callee.cpu = kernel.cpu;
  callee.features = kernel.features;
  callee.flushDenormals32 = kernel.flushDenormals32;
  callee.flushDenormals64 = kernel.flushDenormals64;
  std::erase_if(callee.others, setsMode);
  std::ranges::copy_if(kernel.others, std::back_inserter(callee.others), setsMode);
  std::ranges::sort(callee.others);
}

/// One that stands for all the module's kernels; null if they differ.
const Function* typicalKernel(const Module& module) {
  const Function* first = nullptr;
  for (const Function& function : module.functions) {
    if (!function.attributes.isKernel || function.isDeclaration()) continue;
    if (first && !runAlike(first->attributes, function.attributes)) return nullptr;
    first = &function;
  }
  return first;
}

/// Whether the value compiles only as part of a kernel, or only where all its uses are in sight.
bool countsOnInlining(const Module& module, const Function& function, Value value) {
  const Inst& inst = function[value];
  switch (inst.op) {
  case Op::Alloca: return inst.type.space() != space::kPrivate;
  case Op::AmdStaticLds: return true;
  case Op::Composite:
    return std::ranges::any_of(function.operands(inst), [&](Value member) {
      return function.op(member) == Op::GlobalAddress && function.type(member).space() == space::kLocal;
    });
  case Op::Call:
    return llvm::is_contained<std::string_view>({"kill", "set.inactive", "strict.wwm", "wwm"},
                                                amdIntrinsic(module.functions[inst.imm]));
  default: return false;
  }
}

bool countsOnInlining(const Module& module) {
  for (const Function& function : module.functions) {
    // Earlier passes leave dead values behind, so an instruction counts only if a block holds it.
    const std::vector<BlockId> homes = function.locateValues();
    for (Value value = 1; value < function.size(); ++value)
      if ((homes[value] != kNoBlock || function.op(value) == Op::Composite) &&
          countsOnInlining(module, function, value))
        return true;
  }
  return false;
}

bool isCandidate(const TypeTable& types, const Function& function) {
  const FunctionAttributes& attributes = function.attributes;
  const bool isHuge = function.size() >= kHugeFunction;
  if (!(attributes.isCold || attributes.noInline || isHuge) || function.isDeclaration()) return false;
  if (attributes.isKernel || attributes.alwaysInline || attributes.isVariadic) return false;
  uint64_t bytes = types.storeSize(function.result);
  for (const Parameter& parameter : function.params)
    bytes = std::min(bytes + types.storeSize(parameter.type), TypeTable::kHugeSize);
  return bytes <= kMostPassedBytes;
}

} // namespace

void allowColdCalls(Context& context) {
  Module& module = context.module;
  auto candidates =
      llvm::make_filter_range(module.functions, [&](const Function& each) { return isCandidate(module.types, each); });
  if (candidates.empty()) return;
  const Function* kernel = typicalKernel(module);
  if (!kernel || countsOnInlining(module)) return;
  for (Function& function : candidates) {
    function.attributes.mayStayCalled = true;
    takeSetUp(function.attributes, kernel->attributes);
  }
}

} // namespace burin::amdgpu
