// What the dynamic loader knows of this process.
#pragma once

#include <string>

namespace burin::hosts {

/// Where Triton keeps its own library, going by the extension module that it has loaded. Empty if it has loaded none.
std::string tritonsLlvmPath();

/// Tells this build of the library, and of libburin, from any other.
std::string buildIdentity();

} // namespace burin::hosts
