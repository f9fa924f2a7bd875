// The modelled time of a kernel on a card that it fills: see docs/timing-model.md.
#pragma once

#include "timing/recording.h"

namespace burin::emulator {

struct Timing {
  struct Line {
    const Instruction* instruction;
    double runs;  ///< In an average wave.
    double share; ///< Of the waves' time, which passed between the instruction before and this one.
  };

  double cycles;       ///< Of one compute unit, for each work-group.
  double instructions; ///< Of an average wave.
  double waves;        ///< On an average SIMD.
  Pipe busiest;
  double load;               ///< The share of the time for which that pipe is busy.
  std::vector<Line> profile; ///< By address.
};

/// `dynamicLdsBytes` is what a real launch would add to the kernel's own.
Timing modelTime(Recording recording, const Chip& chip, const Kernel& kernel, u32 dynamicLdsBytes, u64 seed = 1);

} // namespace burin::emulator
