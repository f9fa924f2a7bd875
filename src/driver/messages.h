// Diagnostics as text.
#pragma once

#include "ir/diagnostics.h"

namespace burin {

/// In the form that editors know from C compilers, ending in a newline.
std::string formatDiagnostic(const Diagnostic& diagnostic, bool inColour);

/// Ends the line. Names come from the input, and must neither break it nor steer a terminal.
std::string safeLine(std::string_view text);

} // namespace burin
