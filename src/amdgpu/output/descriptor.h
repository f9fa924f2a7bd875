// The kernel descriptor: the 64 bytes from which the hardware sets up a dispatch.
#pragma once

#include "amdgpu/abi.h"

#include <llvm/ADT/SmallVector.h>

namespace burin::amdgpu {

inline constexpr unsigned kDescriptorBytes = 64;
inline constexpr unsigned kEntryOffsetPlace = 16; // of the distance from the descriptor to the code
inline constexpr std::string_view kDescriptorSuffix = ".kd";

/// The memory in which a kernel gets its arguments.
struct KernargSegment {
  ArgumentLayout layout;
  bool hasHiddenArguments;
  uint64_t size, alignment;
};
KernargSegment kernargSegment(const Module& module, const MachineFunction& code);

struct DescriptorField {
  std::string_view directive; // after ".amdhsa_"
  uint32_t value;             // as the directive takes it
  uint16_t place;             // of its first bit in the descriptor
  uint32_t bits;              // the value as the descriptor holds it
};
using Descriptor = llvm::SmallVector<DescriptorField, 32>;

Descriptor describeKernel(const Module& module, const MachineFunction& code, uint64_t codeBytes);
std::string encodeDescriptor(const Descriptor& descriptor);

} // namespace burin::amdgpu
