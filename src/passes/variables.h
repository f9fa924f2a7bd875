// SSA construction.
#pragma once

#include "ir/function.h"

#include <span>

namespace burin {

struct Variable {
  Value address; // an Alloca that stands in no block, and is only loaded and stored, always with its own type
  Value initial;
};

/// Gives each its address.
void addAddresses(Function& function, std::span<Variable> variables);

/// Replaces the loads and stores of the variables by values and phis.
/// Some of the phis may be unused or trivial.
void convertToSsa(Function& function, std::span<const Variable> variables);

} // namespace burin
