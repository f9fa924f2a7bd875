#include "amdgpu/abi.h"

#include <llvm/Support/MathExtras.h>

#include <bit>

namespace burin::amdgpu {
namespace {

/// How many of the inputs from `first` up to `end` are enabled.
unsigned countInputs(const KernelResources& resources, Input first, unsigned end) {
  return std::popcount((resources.inputs & lowMask(end)) >> static_cast<unsigned>(first));
}
unsigned groupIdCount(const KernelResources& resources) { return countInputs(resources, Input::GroupIdX, 8); }

} // namespace

ArgumentLayout layoutArguments(const Module& module, const Function& kernel) {
  ArgumentLayout layout;
  for (const Parameter& parameter : kernel.params) {
    const Type type = argumentType(parameter);
    const bool isStated = parameter.passing == Parameter::Passing::ByRef && parameter.alignment;
    const uint64_t alignment = isStated ? parameter.alignment : module.types.alignment(type);
    layout.offsets.push_back(llvm::alignTo(layout.explicitSize, alignment));
    layout.explicitSize = std::min(layout.offsets.back() + module.types.allocSize(type), TypeTable::kHugeSize);
    layout.alignment = std::max(layout.alignment, alignment);
  }
  layout.hiddenOffset = llvm::alignTo(layout.explicitSize, 8);
  return layout;
}

unsigned userSgprCount(const Subtarget& target, const KernelResources& resources) {
  const unsigned count = 2 * countInputs(resources, Input::DispatchPtr, static_cast<unsigned>(Input::GroupIdX));
  return target.waveSize == 32 && target.chip->has(Chip::kSixteenInitialSgprs)
             ? std::max(count, 16 - groupIdCount(resources))
             : count;
}

unsigned initialSgprCount(const Subtarget& target, const KernelResources& resources) {
  return userSgprCount(target, resources) + groupIdCount(resources);
}

unsigned inputRegister(const Subtarget& target, const KernelResources& resources, Input input) {
  const auto index = static_cast<unsigned>(input);
  if (input < Input::GroupIdX) return 2 * countInputs(resources, Input::DispatchPtr, index);
  return userSgprCount(target, resources) + countInputs(resources, Input::GroupIdX, index);
}

} // namespace burin::amdgpu
