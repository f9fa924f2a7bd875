// What LLVM's optimiser would have done, for IR as a front end gives it. docs/optimiser.md shows each step.
#pragma once

#include "passes/context.h"

namespace burin {

/// Simplifies each function that is called from several places, with its own callees copied in, before anything copies
/// it. Gives the `noalias` parameters of callees their scopes.
void simplifyCallees(Context& context);

/// Sends an edge past a short block whose branch that edge decides.
void threadBranches(Context& context, Function& function);

/// Does once the operations that all arms of a branch start with or end in.
void mergeArms(Context& context, Function& function);

/// Moves the test at the start of a loop to its end, and a copy of it to before the loop.
void rotateLoops(Context& context, Function& function);

/// Drops the loads whose value is at hand, and the stores that change nothing or are overwritten unread.
void forwardMemory(Context& context, Function& function);

/// Takes out of each loop the loads that all its rounds repeat, and the stores to a place that it only updates.
void hoistAccesses(Context& context, Function& function);

/// Takes away all that only the passes above read.
void dropHints(Context& context, Function& function);

} // namespace burin
