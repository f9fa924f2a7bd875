// Makes one module's device code: clang takes it as far as IR, and burin from there.
#pragma once

#include "fallback.h"
#include "plan.h"

namespace burin::hip {

/// What keeps burin from the module, as far as shows without compiling it.
std::vector<Cause> causesAgainst(const Module& module);

struct Attempt {
  int status = 0;              ///< Not 0 after an error, which has been printed.
  std::vector<Cause> refusals; ///< If there are any, nothing has been printed, and the jobs are still to be run.
  size_t kernels = 0;
};

/// Does the work of the module's last job and of its assembler.
Attempt compileWithBurin(const Module& module);

/// Runs the front end once more. Gives 0 if that fails, as the real job then will.
size_t countKernels(const Module& module);

} // namespace burin::hip
