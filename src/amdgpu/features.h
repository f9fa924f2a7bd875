// Target features, as -mattr and the attribute "target-features" list them: "+cumode,-xnack". docs/amdgpu.md says why
// those that have no row here can be ignored.
#pragma once

#include "amdgpu/chip.h"
#include "ir/module.h"
#include "passes/settings.h"

namespace burin::amdgpu {

/// A later mention of a feature overrides an earlier one.
void applyFeatures(Subtarget& target, std::string_view features);

/// Takes xnack and sramecc, which hold for a whole code object, from the first function that names each.
void takeModuleSettings(Subtarget& target, const Module& module);

/// Why burin cannot compile for the features of a function (which may be null) and of -mattr; empty if it can.
std::string findUnsupportedFeature(const Subtarget& target, const Function* function, const Settings& settings);

/// A field of the mode register: that for floats, or that for halves and doubles.
/// Its low bit keeps denormal inputs, and its high bit denormal results.
unsigned denormalMode(const Function& function, bool ofFloats);
inline constexpr unsigned kKeepDenormals = 3;

} // namespace burin::amdgpu
