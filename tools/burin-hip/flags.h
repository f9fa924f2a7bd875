// What a device job's flags ask of code generation. Most flags need nothing: they act before it, on the IR.
#pragma once

#include "command.h"

namespace burin::hip {

/// The flags that have burin generate code as the job would.
std::vector<std::string> flagsForBurin(const Command& job);

/// Whether the job asks for something that LLVM's optimiser does, beyond making the code fast.
bool needsLlvmOptimiser(const Command& job);

/// Each thing that the user's command or its job asks for, and only clang with LLVM's code generator gives.
std::vector<std::string> needsOfLlvm(const Command& given, const Command& job);

} // namespace burin::hip
