// Diagnostics as text.
#pragma once

#include "ir/diagnostics.h"

namespace burin {

/// In the form that editors know from C compilers, ending in a newline.
std::string formatDiagnostic(const Diagnostic& diagnostic);

} // namespace burin
