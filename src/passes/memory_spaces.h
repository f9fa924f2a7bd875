// The address spaces that the shared passes must know of.
#pragma once

#include "ir/module.h"

namespace burin {

struct MemorySpaces {
  unsigned generic, global, group, constant, stack;

  static constexpr MemorySpaces of(Arch arch) {
    return arch == Arch::Amdgpu ? MemorySpaces{0, 1, 3, 4, 5} : MemorySpaces{4, 1, 3, 2, 0};
  }

  constexpr bool mayOverlap(unsigned a, unsigned b) const {
    return a == b || a == generic || b == generic || (isOfDevice(a) && isOfDevice(b));
  }
  /// Whether a pointer into the space is the same number as a generic one to that place.
  constexpr bool isOfDevice(unsigned space) const { return space != group && space != stack; }
};

} // namespace burin
