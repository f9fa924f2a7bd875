// The limits on operands that LLVM's disassembler does not enforce.
#pragma once

#include "machine/instruction.h"

namespace burin::emulator {

/// Faults if the chip cannot execute the instruction as it reads.
void checkEncoding(const Instruction& instruction, const Chip& chip);

} // namespace burin::emulator
