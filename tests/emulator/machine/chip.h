// What the emulator and the checker need to know of each chip.
#pragma once

#include "machine/basics.h"

namespace burin::emulator {

constexpr unsigned kMaxLanes = 64;

enum class Family : u8 { Gfx9, Gfx10, Gfx11, Gfx12 };

struct Chip {
  const char* name;
  u8 elfMachine; ///< The low byte of e_flags.
  Family family;
  unsigned leastInitialSgprs = 0; ///< User and system registers must reach this count, or some start wrong.
  bool transcendentalUseHazard = false;
  bool wideMultiplyOverlapBug = false;
  unsigned ldsBytes = 64 * 1024;
  bool finiteFp8 = false;        ///< Its 8-bit floats have no infinity or -0, and a bias greater by one.
  bool slowerMatrixUnit = false; ///< Most results of MFMAs come one wait state later.
  bool shortFp8WideningBug = false;
  bool packedFmaBug = false;
  bool fastPointSamples = false; ///< Some samples take the path of plain loads, and so may land before earlier ones.
  /// The hardware points FLAT_SCRATCH at the wave's scratch. Otherwise the kernel must, or go through a descriptor.
  bool architectedScratch = family != Family::Gfx10;
  /// CDNA 2's: its MFMAs have their own wait states, and they and the dot products flush 16-bit denormals.
  bool olderMatrixUnit = false;
  /// CDNA 3 and 4 pass on some results of the vector unit without a stall, and read a wide store's data later.
  bool forwardingHazards = family == Family::Gfx9;
  bool dotsSelectHalves = family == Family::Gfx10; ///< op_sel works on the factors of a dot product.
  bool atomicSumsFlush = false;                    ///< Atomic sums of f32 keep no denormals, except in LDS.
  bool llcAssumesFasterMatrixUnit = false;         ///< Though its code also runs on a chip with the slower one.

  // The code object decides these.
  unsigned waveSize = family == Family::Gfx9 ? 64 : 32;
  bool mayReplayLoads = false;   ///< xnack is not off.
  bool mayCorrectErrors = false; ///< sramecc is not off.

  constexpr bool isGfx9() const { return family == Family::Gfx9; }
  constexpr bool isGfx10() const { return family == Family::Gfx10; }
  constexpr bool isGfx11() const { return family == Family::Gfx11; }
  constexpr bool isGfx12() const { return family == Family::Gfx12; }
  constexpr bool isBeforeGfx11() const { return family < Family::Gfx11; }
  /// s_trap 2 may do nothing, on the same chips as have that hazard.
  constexpr bool mayIgnoreTrap() const { return transcendentalUseHazard; }
  /// Registers to a step of the descriptor's count.
  unsigned vgprGranule() const { return waveSize == 32 || isGfx9() ? 8 : 4; }
};

inline constexpr Chip kChips[] = {
    {"gfx1100", 0x41, Family::Gfx11, 16, true, true},
    {"gfx1101", 0x46, Family::Gfx11, 0, true, true},
    {"gfx1102", 0x47, Family::Gfx11, 16, true, true},
    {"gfx1103", 0x44, Family::Gfx11, 0, true, true},
    {.name = "gfx1150", .elfMachine = 0x43, .family = Family::Gfx11, .fastPointSamples = true},
    {.name = "gfx1151", .elfMachine = 0x4a, .family = Family::Gfx11, .fastPointSamples = true},
    {.name = "gfx1152", .elfMachine = 0x55, .family = Family::Gfx11, .fastPointSamples = true},
    {"gfx1153", 0x58, Family::Gfx11},
    {.name = "gfx11-generic",
     .elfMachine = 0x54,
     .family = Family::Gfx11,
     .leastInitialSgprs = 16,
     .transcendentalUseHazard = true,
     .wideMultiplyOverlapBug = true,
     .fastPointSamples = true},
    {"gfx1200", 0x48, Family::Gfx12},
    {"gfx1201", 0x4e, Family::Gfx12},
    {"gfx12-generic", 0x59, Family::Gfx12},
    {"gfx1030", 0x36, Family::Gfx10},
    {"gfx1031", 0x37, Family::Gfx10},
    {"gfx1032", 0x38, Family::Gfx10},
    {"gfx1033", 0x39, Family::Gfx10},
    {"gfx1034", 0x3e, Family::Gfx10},
    {"gfx1035", 0x3d, Family::Gfx10},
    {"gfx1036", 0x45, Family::Gfx10},
    {"gfx10-3-generic", 0x53, Family::Gfx10},
    {.name = "gfx90a",
     .elfMachine = 0x3f,
     .family = Family::Gfx9,
     .architectedScratch = false,
     .olderMatrixUnit = true,
     .forwardingHazards = false,
     .dotsSelectHalves = true,
     .atomicSumsFlush = true},
    {.name = "gfx942", .elfMachine = 0x4c, .family = Family::Gfx9, .finiteFp8 = true, .shortFp8WideningBug = true},
    {.name = "gfx950",
     .elfMachine = 0x4f,
     .family = Family::Gfx9,
     .ldsBytes = 160 * 1024,
     .slowerMatrixUnit = true,
     .packedFmaBug = true},
    {.name = "gfx9-4-generic",
     .elfMachine = 0x5f,
     .family = Family::Gfx9,
     .slowerMatrixUnit = true,
     .packedFmaBug = true,
     .llcAssumesFasterMatrixUnit = true},
};

} // namespace burin::emulator
