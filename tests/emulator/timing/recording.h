// The path that each wave took on the emulator, with the cache lines and LDS banks that it used.
#pragma once

#include "machine/dispatch.h"
#include "timing/costs.h"

namespace burin::emulator {

/// One instruction, as one wave executed it.
struct Step {
  u32 cost;      ///< An index of Recording::costs.
  u32 firstLine; ///< An index of Recording::lines.
  u16 lineCount;
  u16 sectors;   ///< The halves of those lines that it touched.
  u16 ldsCycles; ///< With bank conflicts.
  bool jumps;
};

using Path = std::vector<Step>;

struct Recording {
  std::vector<Cost> costs;
  std::vector<u64> lines;                ///< Addresses over the size of a line.
  std::vector<std::vector<Path>> groups; ///< A path for each wave.
  u32 touchedDynamicLdsBytes = 0;        ///< Past the kernel's own, in whole granules.

  u64 steps() const;
  /// Leaves whole rounds of loops out, evenly, so that no path is much longer than this.
  void shorten(size_t longest);
};

/// Runs the launch, and faults if that does.
Recording record(Program& program, const Kernel& kernel, Launch launch);

} // namespace burin::emulator
