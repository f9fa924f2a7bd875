// Where a kernel finds its arguments and its initial state, for code objects of versions 5 and 6.
#pragma once

#include "amdgpu/machine.h"
#include "ir/module.h"

namespace burin::amdgpu {

inline constexpr unsigned kHiddenArgumentBytes = 256, kHiddenArgumentAlignment = 8;
/// The kernarg segment starts at a multiple of 16 bytes.
inline constexpr uint8_t kKernargAlignLog2 = 4;

/// Places in the kernarg segment.
struct ArgumentLayout {
  std::vector<uint64_t> offsets; // of each parameter; of a byref parameter's contents
  uint64_t explicitSize = 0;
  uint64_t hiddenOffset = 0;
  uint64_t alignment = 4; // that the explicit arguments need
};

ArgumentLayout layoutArguments(const Module& module, const Function& kernel);
/// The type that a parameter has in the segment.
inline Type argumentType(const Parameter& parameter) {
  return parameter.passing == Parameter::Passing::ByRef ? parameter.pointee : parameter.type;
}

/// The first SGPR of an input that `resources` enables. With Chip::kTrapGroupIds, y and z share one register.
unsigned inputRegister(const Subtarget& target, const KernelResources& resources, Input input);
/// Where kernels work out their own scratch base, they add these: the pair of SGPRs with the base of the whole
/// dispatch, and the SGPR with the wave's offset.
unsigned dispatchScratchRegister(const KernelResources& resources);
unsigned waveScratchRegister(const Subtarget& target, const KernelResources& resources);
/// Leading `inreg` arguments arrive in the SGPRs from this one on, as they lie in the segment and as far as they fit.
unsigned firstPreloadedRegister(const Chip& chip, const KernelResources& resources);
unsigned preloadableDwords(const Chip& chip, const Module& module, const Function& kernel,
                           const KernelResources& resources);
/// The SGPRs before the work-group ids, with any padding that the chip needs.
unsigned userSgprCount(const Subtarget& target, const KernelResources& resources);
/// All the SGPRs that are set up at entry.
unsigned initialSgprCount(const Subtarget& target, const KernelResources& resources);
/// The VGPRs that are set up at entry, from v0 on.
inline unsigned itemIdRegisters(const Chip& chip, const KernelResources& resources) {
  return chip.has(Chip::kPackedItemIds) ? 1 : resources.itemIdCount;
}

} // namespace burin::amdgpu
