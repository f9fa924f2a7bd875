// Address spaces, by the numbers that LLVM gives them on each target.
#pragma once

namespace burin {

/// The five that every target has.
struct MemorySpaces {
  unsigned generic, global, group, constant, stack; // `group` is OpenCL's local memory or LDS; `stack` is private

  constexpr bool mayOverlap(unsigned a, unsigned b) const {
    return a == b || a == generic || b == generic || (isOfDevice(a) && isOfDevice(b));
  }
  /// Whether all work-groups see the same memory through it.
  constexpr bool isOfDevice(unsigned space) const { return space != group && space != stack; }
};

inline constexpr MemorySpaces kAmdgpuSpaces{.generic = 0, .global = 1, .group = 3, .constant = 4, .stack = 5};
inline constexpr MemorySpaces kOpenClSpaces{.generic = 4, .global = 1, .group = 3, .constant = 2, .stack = 0};

} // namespace burin
