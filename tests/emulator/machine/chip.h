// What the emulator and the checker need to know of each chip.
#pragma once

#include "machine/basics.h"

namespace burin::emulator {

constexpr unsigned kMaxLanes = 64;

/// The defaults are those of gfx11 in wave32.
struct Chip {
  const char* name;
  u8 elfMachine;              ///< The low byte of e_flags.
  unsigned leastInitialSgprs; ///< User and system registers must reach this count, or some start wrong.
  bool transcendentalUseHazard;
  bool wideMultiplyOverlapBug;
  unsigned waveSize = 32;
  unsigned ldsBytes = 65536;
  unsigned constantBusWidth = 2;
  bool scratchCarryBug = true; ///< A carry out of bit 1, adding a vector to a scalar address, picks the wrong lane.
  bool cmpxPermlaneHazard = true;
  bool deallocationHazard = true;

  /// Registers to a step of the descriptor's count.
  unsigned vgprGranule() const { return waveSize == 32 ? 8 : 4; }
};

inline constexpr Chip kChips[] = {
    {"gfx1100", 0x41, 16, true, true},       {"gfx1101", 0x46, 0, true, true},   {"gfx1102", 0x47, 16, true, true},
    {"gfx1103", 0x44, 0, true, true},        {"gfx1150", 0x43, 0, false, false}, {"gfx1151", 0x4a, 0, false, false},
    {"gfx11-generic", 0x54, 16, true, true},
};

} // namespace burin::emulator
