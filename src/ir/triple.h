// Target triples.
#pragma once

#include "ir/diagnostics.h"
#include "ir/module.h"

namespace burin {

/// Spells `spir` and `spir64` as `spirv32` and `spirv64`, and `amdgpu`, with or without a chip, as `amdgcn`.
std::string canonicalTriple(std::string_view triple);

/// Null if burin has none for the triple's architecture.
const Target* targetOfTriple(std::string_view triple);

/// The N of the newest SPIR-V 1.N that the triple's Vulkan takes; 0 if it names no Vulkan that burin knows.
unsigned spirvVersionOfVulkan(std::string_view triple);

/// Sets the triple, the target and the widths of pointers, or reports why burin has no such target.
bool setTriple(Module& module, std::string_view triple, Diagnostics& diagnostics);

} // namespace burin
