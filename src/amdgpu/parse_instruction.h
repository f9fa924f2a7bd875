// One instruction in the syntax of LLVM's assembler, read by the opcode table. The reverse of print.h.
#pragma once

#include "amdgpu/machine.h"

#include <llvm/ADT/StringRef.h>

#include <optional>

namespace burin::amdgpu {

struct ParsedInstruction {
  MachineInst inst;
  std::string fault; // empty if it was understood, and has an encoding
};

/// False for the few whose operands are written in ways of their own.
bool canBeParsed(Opcode opcode, const Chip& chip);

/// %n stands for `bound[n]`. Labels, directives, jumps and image instructions are faults.
ParsedInstruction parseInstruction(llvm::StringRef text, std::span<const Operand> bound, const Subtarget& target);

/// Takes v5, s[4:7], vcc or the like off the front.
std::optional<Operand> consumeRegister(llvm::StringRef& text);

} // namespace burin::amdgpu
