// The body of a `select` rule, as one lane of a wave of either size sees it.
//
// A value of fewer than 32 bits sits under arbitrary bits. An i1 is one bit of a lane mask whose other bits are
// arbitrary. Which registers and encodings are legal is not modelled: the selector sees to that.
#pragma once

#include "prove/meanings.h"

namespace burin::prove {

struct MachineInputs {
  std::function<Bits(rulec::NodeId)> matched;
  std::function<Term(const rulec::Expr&)> number;
  Sort floatLiterals;
};

/// Gives the value of sort `result` that the arm leaves in its registers. Throws Unprovable.
Bits runMachineCode(World& world, const rulec::Arm& arm, const MachineInputs& inputs, Sort result);

} // namespace burin::prove
