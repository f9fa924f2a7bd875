// BURIN_TRACE=all, or =N for one wave of each dispatch, prints each instruction and its results to standard error.
#pragma once

#include "machine/wave.h"

namespace burin::emulator {

bool isTraced(u64 waveNumber);
/// Call after the instruction ran, with the EXEC mask that it ran under.
void trace(u64 waveNumber, Wave& wave, const Instruction& instruction, u64 exec);

} // namespace burin::emulator
