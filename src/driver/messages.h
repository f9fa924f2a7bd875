// Diagnostics as text.
#pragma once

#include "ir/diagnostics.h"

namespace burin {

/// In the form that editors know from C compilers, ending in a newline.
std::string formatDiagnostic(const Diagnostic& diagnostic, bool inColour);

/// The text as one line, with its newline. Control characters are escaped and a long text is cut: names come from the
/// input, and must neither break the line nor steer a terminal.
std::string safeLine(std::string_view text);

} // namespace burin
