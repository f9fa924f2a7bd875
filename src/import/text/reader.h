// The reader of LLVM's text, in one dialect for all releases from 14 on.
#pragma once

#include "import/source/module.h"

namespace burin::source::text {

/// The bytes must outlast the module.
std::unique_ptr<Reader> open(Module& module, File& file, std::string_view bytes);

} // namespace burin::source::text
