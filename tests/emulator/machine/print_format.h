// printf on the host's side, with OpenCL's vectors.
#pragma once

#include "machine/basics.h"

#include <functional>

namespace burin::emulator {

/// Gives the next argument's bytes: a string's text, or a value, whose size tells a float from a double.
using NextArgument = std::function<std::span<const u8>(bool isString)>;

std::string printFormat(std::string_view format, const NextArgument& next);

} // namespace burin::emulator
