// Reads the text form that print.h writes.
#pragma once

#include "ir/diagnostics.h"
#include "ir/module.h"

#include <string_view>

namespace burin {

/// Reports the first fault of syntax. Whether the module makes sense is for verify.h to say.
void parseModule(std::string_view text, Module& module, Diagnostics& diagnostics);

} // namespace burin
