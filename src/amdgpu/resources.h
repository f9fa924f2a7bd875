// The report of --resources: what each kernel uses, and which of that limits the waves that can share a SIMD.
#pragma once

#include "passes/back_end.h"

namespace burin::amdgpu {

struct MachineFunction;
struct Subtarget;

/// Sizes of LDS and of frames stop here, far above any chip's, so that they cannot wrap before `emit` refuses them.
inline constexpr uint64_t kMostCountedBytes = 1 << 30;

/// The waves that fit on a SIMD, as far as the size of a work-group and its fixed LDS decide.
unsigned occupancyBesidesRegisters(const MachineFunction& code);
/// The most VGPRs and AGPRs with which `waves` fit on a SIMD.
unsigned registersForOccupancy(const Subtarget& target, unsigned waves);

std::vector<KernelReport> reportKernels(const std::vector<MachineFunction>& functions);
std::string resourceTable(std::span<const KernelReport> kernels);
std::string resourceJson(std::span<const KernelReport> kernels);

} // namespace burin::amdgpu
