// Checks what must hold between passes: the invariants of function.h, types by the signatures of ops.def, dominance.
#pragma once

#include "ir/module.h"

#include <optional>
#include <string>

namespace burin {

struct Fault {
  Value value; // may be kNoValue
  std::string cause;
};

/// Whether the types of an instruction are those that ops.def gives for its operation.
bool fitsSignature(const ValueGraph& graph, const Inst& inst);

/// The first fault of a defined function.
std::optional<Fault> findFault(const Module& module, const Function& function);

} // namespace burin
