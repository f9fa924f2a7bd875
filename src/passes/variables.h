// SSA construction.
#pragma once

#include "ir/function.h"

#include <span>

namespace burin {

struct Variable {
  Value address; // an Alloca that stands in no block, and is only loaded and stored, always with its own type
  Value initial;
};

/// Replaces the loads and stores of the variables, whose addresses must be consecutive ids, by values and phis.
/// Some of the phis may be unused or trivial.
void convertToSsa(Function& function, std::span<const Variable> variables);

} // namespace burin
