// What the emulator and the checker need to know of each chip.
#pragma once

#include "machine/basics.h"

namespace burin::emulator {

constexpr unsigned kMaxLanes = 64;

struct Chip {
  const char* name;
  u8 elfMachine; ///< The low byte of e_flags.
  unsigned waveSize;
  const char* features; ///< For LLVM's disassembler.
  unsigned vgprGranule; ///< Registers to a step of the descriptor's count.
  unsigned ldsBytes;
  unsigned constantBusWidth;
  unsigned leastInitialSgprs; ///< User and system registers must reach this count, or some start wrong.
  bool scratchCarryBug;       ///< A carry out of bit 1, adding a vector to a scalar address, picks the wrong lane.
  bool transcendentalUseHazard;
  bool cmpxPermlaneHazard;
  bool wideMultiplyOverlapBug;
  bool deallocationHazard;
};

inline constexpr Chip kChips[] = {
    {.name = "gfx1100",
     .elfMachine = 0x41,
     .waveSize = 32,
     .features = "+wavefrontsize32,+real-true16",
     .vgprGranule = 8,
     .ldsBytes = 65536,
     .constantBusWidth = 2,
     .leastInitialSgprs = 16,
     .scratchCarryBug = true,
     .transcendentalUseHazard = true,
     .cmpxPermlaneHazard = true,
     .wideMultiplyOverlapBug = true,
     .deallocationHazard = true},
};

} // namespace burin::emulator
