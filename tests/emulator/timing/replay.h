// Plays recorded work-groups on the SIMDs that they would share, and counts the cycles.
#pragma once

#include "timing/recording.h"

namespace burin::emulator {

struct Placement {
  unsigned units;  ///< Compute units: two in RDNA's WGP mode, otherwise one.
  unsigned groups; ///< Resident at once.
};

struct Replay {
  double cycles;                         ///< Of one compute unit, for each recorded step.
  std::array<double, PipeCount> loads{}; ///< The share of the time for which each kind of pipe is busy.
  std::vector<double> delays;            ///< By cost: the share of the waves' time that passed just before it issued.
};

/// A new group starts whenever one ends. The count runs from the first end, until `measuredGroups` more have ended.
Replay replay(const Recording& recording, const Chip& chip, Placement placement, u64 measuredGroups, u64 seed);

} // namespace burin::emulator
