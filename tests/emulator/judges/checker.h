// The static checker: on every path of a final binary, loads are waited for and hazards are covered.
#pragma once

#include "machine/code_object.h"

namespace burin::emulator {

struct CheckReport {
  std::vector<std::string> violations; ///< Each names the place, the instruction and the cause.
  size_t functions = 0, instructions = 0;
};

CheckReport check(CodeObject& object);

} // namespace burin::emulator
