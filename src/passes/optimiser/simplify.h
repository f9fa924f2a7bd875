// The optimiser's sweep, which is the pass `facts` and follows several others.
#pragma once

#include "ir/builder.h"

namespace burin {

/// A function that is yet to be copied into its callers keeps its assumptions, and may yet turn out to have constants.
enum class Hints : uint8_t { kKept, kUsedUp };

/// Gives each member of a struct that a phi chooses a phi of its own. The result wants a sweep.
void splitStructPhis(const TypeTable& types, Function& function);

/// One sweep of the rules for raw IR, with what branches, assumptions and constant memory tell.
void simplifySweep(const Module& module, Function& function, Hints hints, Visitor targetFolds = nullptr);

} // namespace burin
