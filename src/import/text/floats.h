// Float literals, in the spellings of every release.
#pragma once

#include "import/source/type.h"

namespace burin::source::text {

/// The bits of a literal, for a float type of up to 64 bits. Rejects one that the type cannot hold.
uint64_t floatBits(std::string_view literal, const Type* type);

} // namespace burin::source::text
