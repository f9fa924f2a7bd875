// The oracle: LLVM reads and verifies a file, and hands what it found to burin's builder in the place of burin's
// readers.
#pragma once

#include "import/import.h"

#include <string>

namespace burin::oracle {

/// As ImportOptions has it.
inline std::string triple;

/// For ImportOptions::open. What LLVM rejects is invalid IR, with LLVM's words as the cause.
std::unique_ptr<source::Reader> open(source::Module& module, source::File& file, std::string_view bytes);

/// Reads and verifies, and does no more. Gives LLVM's complaint, or nothing.
std::string complaintAbout(std::string_view bytes);

} // namespace burin::oracle
