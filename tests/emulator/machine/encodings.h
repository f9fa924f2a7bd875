// The limits on operands that LLVM's disassembler does not enforce.
#pragma once

#include "machine/instruction.h"

namespace burin::emulator {

/// Faults if the chip cannot execute the instruction as it reads.
void checkEncoding(const Instruction& instruction, const Chip& chip);

/// A matrix product writes part of its result before it has read all of its sources, unless it is a small MFMA.
/// Whether that spoils one.
bool productOverlaps(const Instruction& instruction, const Chip& chip);

} // namespace burin::emulator
