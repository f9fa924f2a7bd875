// Target triples.
#pragma once

#include "ir/diagnostics.h"
#include "ir/module.h"

#include <optional>

namespace burin {

/// Spells `spir` and `spir64` as `spirv32` and `spirv64`, and `amdgpu`, with or without a chip, as `amdgcn`.
std::string canonicalTriple(std::string_view triple);

std::optional<Arch> archOfTriple(std::string_view canonical);

/// The N of the newest SPIR-V 1.N that the triple's Vulkan takes; 0 if it names no Vulkan that burin knows.
unsigned spirvVersionOfVulkan(std::string_view triple);

/// Sets the triple, the architecture and the widths of pointers, or reports why burin has no such target.
bool setTriple(Module& module, std::string_view triple, Diagnostics& diagnostics);

} // namespace burin
