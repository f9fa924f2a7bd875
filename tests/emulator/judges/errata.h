// The errata that one instruction shows by itself. docs/amdgpu-output.md has the source of each.
#pragma once

#include "machine/instruction.h"

namespace burin::emulator {

/// Empty if there is none. `sparesLlc` leaves out the checks that llc 22 fails too.
std::string erratumIn(const Instruction& instruction, const Chip& chip, bool sparesLlc);

/// What is wrong with the instructions that an s_clause holds together. Empty if nothing is.
std::string clauseViolation(std::span<const Instruction* const> members, const Chip& chip);

/// The VGPR that a 64-bit shift takes its amount from, where that may not be the wave's last. Null for any other.
const Operand* fragileShiftAmount(const Instruction& instruction, const Chip& chip);

} // namespace burin::emulator
