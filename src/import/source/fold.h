// Folding of constant expressions.
#pragma once

#include "import/source/module.h"

namespace burin::source {

/// The plainer constant that a checked expression stands for; none if there is none.
Ref fold(Module& module, const Instruction& operation);

} // namespace burin::source
