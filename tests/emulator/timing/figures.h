// The timing model's figures for each chip, in cycles and bytes. docs/timing-model.md says where each comes from.
#pragma once

#include "machine/chip.h"

#include <algorithm>
#include <string_view>

namespace burin::emulator {

/// How long an instruction keeps its pipe, and when its result can be read. Both count from its issue.
struct Duration {
  unsigned busy, latency;
};

struct Figures {
  // What limits the waves on a SIMD.
  unsigned mostWaves;
  unsigned vgprs, vgprGranule; ///< For waves of `lanes` lanes.
  unsigned sgprs;              ///< Zero if each wave has its own.

  // The ALUs.
  unsigned lanes; ///< A wider wave takes two turns.
  unsigned issue; ///< Between two instructions of one wave.
  Duration vector, wideShift, multiply, transcendental, doubles, doubleTranscendental, scalar, scalarFloat;

  // A compute unit's LDS and its path to memory.
  unsigned simdsInUnit;
  unsigned ldsBanks, ldsLatency, scalarLoadLatency;
  unsigned firstCacheRate, secondCacheRate; ///< Bytes in a cycle.
  unsigned firstCacheLatency, secondCacheLatency, farLatency;
  unsigned firstCacheBytes = 32 << 10;
};

inline constexpr Figures kRdna{.mostWaves = 16,
                               .vgprs = 1536,
                               .vgprGranule = 24,
                               .sgprs = 0,
                               .lanes = 32,
                               .issue = 1,
                               .vector = {1, 5},
                               .wideShift = {2, 6},
                               .multiply = {4, 8},
                               .transcendental = {4, 10},
                               .doubles = {16, 22},
                               .doubleTranscendental = {16, 24},
                               .scalar = {1, 2},
                               .scalarFloat = {1, 4},
                               .simdsInUnit = 2,
                               .ldsBanks = 32,
                               .ldsLatency = 48,
                               .scalarLoadLatency = 40,
                               .firstCacheRate = 128,
                               .secondCacheRate = 64,
                               .firstCacheLatency = 100,
                               .secondCacheLatency = 240,
                               .farLatency = 375};

inline constexpr Figures kCdna{.mostWaves = 8,
                               .vgprs = 512,
                               .vgprGranule = 8,
                               .sgprs = 800,
                               .lanes = 64,
                               .issue = 4,
                               .vector = {4, 4},
                               .wideShift = {4, 4},
                               .multiply = {4, 4},
                               .transcendental = {16, 16},
                               .doubles = {4, 4},
                               .doubleTranscendental = {16, 16},
                               .scalar = {4, 4},
                               .scalarFloat = {4, 4},
                               .simdsInUnit = 4,
                               .ldsBanks = 32,
                               .ldsLatency = 52,
                               .scalarLoadLatency = 48,
                               .firstCacheRate = 64,
                               .secondCacheRate = 64,
                               .firstCacheLatency = 116,
                               .secondCacheLatency = 288,
                               .farLatency = 500};

// The same on every chip.
constexpr unsigned kTakenBranchCycles = 16, kBarrierCycles = 16, kLaunchCycles = 64, kFilterCycles = 64;
constexpr unsigned kLineBytes = 128, kSectorBytes = 64, kLdsGranule = 512;
/// One compute unit's share.
constexpr unsigned kSecondCacheBytes = 128 << 10;
constexpr unsigned kBarriersInUnit = 16;
/// How many cycles of work may queue for LDS, for the first cache and for the second before the stage in front stalls.
constexpr unsigned kLdsQueueCycles = 64, kMemoryQueueCycles = 128, kMissQueueCycles = 512;

/// The chips from gfx11 on that have two thirds of the vector registers.
constexpr std::string_view kSmallerRegisterFiles[] = {"gfx1102", "gfx1103", "gfx1150",
                                                      "gfx1152", "gfx1153", "gfx11-generic"};

constexpr Figures figuresOf(const Chip& chip) {
  std::string_view name = chip.name;
  Figures figures = chip.isGfx9() ? kCdna : kRdna;
  if (chip.isGfx10() || std::ranges::count(kSmallerRegisterFiles, name)) figures.vgprs = 1024, figures.vgprGranule = 16;
  if (chip.isGfx10()) figures.firstCacheBytes = 16 << 10;
  if (name == "gfx90a") {
    figures.ldsLatency = 48, figures.firstCacheBytes = 16 << 10;
    figures.firstCacheLatency = 124, figures.secondCacheLatency = 292, figures.farLatency = 684;
  }
  if (name == "gfx950") {
    figures.ldsBanks = 64, figures.ldsLatency = 48;
    figures.firstCacheLatency = 112, figures.secondCacheLatency = 256, figures.farLatency = 444;
  }
  return figures;
}

} // namespace burin::emulator
