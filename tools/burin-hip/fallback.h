// Tells what goes to LLVM, as BURIN_FALLBACK, BURIN_REPORT and BURIN_LLVM_OPT ask.
#pragma once

#include "command.h"

namespace burin::hip {

bool allowsFallback();
bool wantsReport();
bool wantsLlvmOptimiser();

struct Cause {
  std::string text;
  std::string place; ///< Where it was first met, if that is known.
};

/// Warns, once for each cause, that LLVM makes device code. If it may not, ends the process.
void fallBack(const std::vector<Cause>& causes);

} // namespace burin::hip
