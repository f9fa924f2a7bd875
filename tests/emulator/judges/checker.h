// The static checker: on every path of a final binary, loads are waited for, hazards are covered and no erratum shows.
#pragma once

#include "machine/code_object.h"

namespace burin::emulator {

struct CheckReport {
  std::vector<std::string> violations; ///< Each names the place, the instruction and the cause.
  size_t functions = 0, instructions = 0;
};

/// `llcErrata` leaves out the checks that llc 22 fails too, and faults unless llc made the code.
CheckReport check(CodeObject& object, bool llcErrata = false);

} // namespace burin::emulator
