// The atomic operations, which memory and images share.
#pragma once

#include "isa/table.h"

namespace burin::emulator {

/// Values arrive extended to 64 bits by their type's letter: 'i' with the sign, 'f' converted to a double.
struct Atomic {
  const char *name, *ldsName; ///< Null where there is no such instruction.
  char type;                  ///< 'p' for a pair of 16-bit floats, whose type is in the name.
  u64 (*update)(u64 old, u64 data, u64 second);
  bool takesSecond = false;
};

const Atomic& findAtomic(std::string_view name, char type);

/// The data are the second source. `locate` gives each lane's place, or null if that is out of range.
void runAtomic(Wave& wave, const Instruction& in, const Atomic& atomic, unsigned bytes,
               const std::function<u8*(unsigned lane)>& locate);

} // namespace burin::emulator
