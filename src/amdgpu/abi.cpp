#include "amdgpu/abi.h"

#include <llvm/Support/MathExtras.h>

#include <bit>

namespace burin::amdgpu {
namespace {

/// How many of the inputs from `first` up to `end` are enabled.
unsigned countInputs(const KernelResources& resources, Input first, unsigned end) {
  return std::popcount((resources.inputs & lowMask(end)) >> static_cast<unsigned>(first));
}
/// Those that take an ordinary SGPR.
unsigned groupIdCount(const Subtarget& target, const KernelResources& resources) {
  return target.chip->has(Chip::kTrapGroupIds) ? 0 : countInputs(resources, Input::GroupIdX, 8);
}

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

unsigned dispatchScratchRegister(const KernelResources& resources) {
  return 2 * countInputs(resources, Input::DispatchPtr, static_cast<unsigned>(Input::GroupIdX));
}

unsigned waveScratchRegister(const Subtarget& target, const KernelResources& resources) {
  return userSgprCount(target, resources) + groupIdCount(target, resources);
}

// Whether a kernel spills is known only after its inputs have their registers, so the scratch base is always asked for.
unsigned firstPreloadedRegister(const Chip& chip, const KernelResources& resources) {
  return dispatchScratchRegister(resources) + (chip.scratchBase == ScratchBase::kGiven ? 0 : 2);
}

unsigned preloadableDwords(const Chip& chip, const Module& module, const Function& kernel,
                           const KernelResources& resources) {
  constexpr unsigned kMaxUserSgprs = 16;
  const ArgumentLayout layout = layoutArguments(module, kernel);
  unsigned dwords = 0;
  for (size_t i = 0; i < kernel.params.size(); ++i) {
    const Parameter& parameter = kernel.params[i];
    const uint64_t end = llvm::divideCeil(layout.offsets[i] + module.types.allocSize(argumentType(parameter)), 4);
    if (!parameter.inRegister || end > kMaxUserSgprs - firstPreloadedRegister(chip, resources)) break;
    dwords = end;
  }
  return dwords;
}

unsigned userSgprCount(const Subtarget& target, const KernelResources& resources) {
  const unsigned count = firstPreloadedRegister(*target.chip, resources) + resources.preloadedDwords;
  return target.waveSize == 32 && target.chip->has(Chip::kSixteenInitialSgprs)
             ? std::max(count, 16 - groupIdCount(target, resources))
             : count;
}

unsigned initialSgprCount(const Subtarget& target, const KernelResources& resources) {
  return waveScratchRegister(target, resources) + resources.setsScratchBase;
}

unsigned inputRegister(const Subtarget& target, const KernelResources& resources, Input input) {
  const auto index = static_cast<unsigned>(input);
  if (input < Input::GroupIdX) return 2 * countInputs(resources, Input::DispatchPtr, index);
  if (target.chip->has(Chip::kTrapGroupIds)) return reg::kTrap0 + (input == Input::GroupIdX ? 9 : 7);
  return userSgprCount(target, resources) + countInputs(resources, Input::GroupIdX, index);
}

} // namespace burin::amdgpu
