// Machine code as text, in the syntax of LLVM's assembler.
#pragma once

#include "amdgpu/machine.h"

#include <string>

namespace llvm {
class raw_ostream;
}

namespace burin::amdgpu {

/// A function at any stage. Temporaries are %s5 and %v7[1:2], and blocks bb0, bb1 and so on.
std::string print(const MachineFunction& code);

/// One instruction, or the two of a dual issue. A branch's target is `labelPrefix` and the number of the block.
void printInstruction(llvm::raw_ostream& out, std::span<const MachineInst> group, const Chip& chip,
                      std::string_view labelPrefix);

} // namespace burin::amdgpu
