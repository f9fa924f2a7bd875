#include "amdgpu/abi.h"

#include <llvm/Support/MathExtras.h>

#include <bit>

namespace burin::amdgpu {
namespace {

/// The inputs before the work-group ids have 64 bits, as the scratch base does.
constexpr unsigned kPairSgprs = 2;

/// How many of the inputs from `first` up to `end` are enabled.
unsigned countInputs(const KernelResources& resources, Input first, Input end) {
  return std::popcount((resources.inputs & lowMask(static_cast<unsigned>(end))) >> static_cast<unsigned>(first));
}
/// The work-group ids that take an ordinary SGPR.
unsigned groupIdCount(const Subtarget& target, const KernelResources& resources) {
  if (target.chip->has(Chip::kTrapGroupIds)) return 0;
  return resources.has(Input::GroupIdX) + resources.has(Input::GroupIdY) + resources.has(Input::GroupIdZ);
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
  layout.hiddenOffset = llvm::alignTo(layout.explicitSize, kHiddenArgumentAlignment);
  return layout;
}

unsigned dispatchScratchRegister(const KernelResources& resources) {
  return kPairSgprs * countInputs(resources, Input::DispatchPtr, Input::GroupIdX);
}

unsigned waveScratchRegister(const Subtarget& target, const KernelResources& resources) {
  return userSgprCount(target, resources) + groupIdCount(target, resources);
}

// Whether a kernel spills is known only after its inputs have their registers, so the scratch base is always asked for.
unsigned firstPreloadedRegister(const Chip& chip, const KernelResources& resources) {
  return dispatchScratchRegister(resources) + (chip.scratchBase == ScratchBase::kGiven ? 0 : kPairSgprs);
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
  const bool needsSixteen = target.waveSize == 32 && target.chip->has(Chip::kSixteenInitialSgprs);
  return needsSixteen ? std::max(count, 16 - groupIdCount(target, resources)) : count;
}

unsigned initialSgprCount(const Subtarget& target, const KernelResources& resources) {
  return waveScratchRegister(target, resources) + resources.setsScratchBase;
}

unsigned inputRegister(const Subtarget& target, const KernelResources& resources, Input input) {
  constexpr unsigned kTrapForX = reg::kTrap0 + 9, kTrapForYAndZ = reg::kTrap0 + 7;
  if (input < Input::GroupIdX) return kPairSgprs * countInputs(resources, Input::DispatchPtr, input);
  if (target.chip->has(Chip::kTrapGroupIds)) return input == Input::GroupIdX ? kTrapForX : kTrapForYAndZ;
  return userSgprCount(target, resources) + countInputs(resources, Input::GroupIdX, input);
}

} // namespace burin::amdgpu
