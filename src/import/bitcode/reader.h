// The reader of LLVM's bitcode, from release 3.8 on.
#pragma once

#include "import/source/module.h"

namespace burin::source::bitcode {

/// Whether the bytes start as bitcode or its wrapper does.
bool isBitcode(std::string_view bytes);

/// The bytes must outlast the module.
std::unique_ptr<Reader> open(Module& module, File& file, std::string_view bytes);

} // namespace burin::source::bitcode
