// What a device job's flags ask of code generation. Most flags need nothing: they act before it, on the IR.
#pragma once

#include "command.h"

namespace burin::hip {

/// The flags that have burin generate code as the job would.
std::vector<std::string> flagsForBurin(const Command& job);

/// Each thing that the job's flags ask for and only LLVM's code generator gives.
std::vector<std::string> needsOfLlvm(const Command& job);

} // namespace burin::hip
