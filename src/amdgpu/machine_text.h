// Machine code as text that keeps all that a pass reads, so that a test of one pass can be a small file. Source
// locations are left out. docs/testing.md describes the form; print.h has the assembler's, which is for people.
#pragma once

#include "amdgpu/machine.h"

#include <llvm/ADT/StringRef.h>

namespace burin::amdgpu {

/// Starts the text of each function, before its name.
inline constexpr llvm::StringLiteral kMachineHeading = "machine @";

std::string writeMachineText(const MachineFunction& code);

/// Reads what follows the heading's line into `code`, whose target must be set. Describes the first fault of syntax.
std::optional<std::string> readMachineText(llvm::StringRef text, MachineFunction& code);

} // namespace burin::amdgpu
