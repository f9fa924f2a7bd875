// The matchers that are generated from rules/. Each is a RuleSet.
#pragma once

#include "ir/builder.h"

namespace burin {

/// The `rule` items that hold on every target.
Value simplifyRules(Builder& cx, const Inst& root);
/// Those and the target's own.
Value simplifyAmdgpuRules(Builder& cx, const Inst& root);
Value simplifySpirvRules(Builder& cx, const Inst& root);
/// Those and the ones for IR that no optimiser has seen.
Value simplifyRawRules(Builder& cx, const Inst& root);

/// The `lower` items for the target. They do not go on to simplify.
Value lowerAmdgpuRules(Builder& cx, const Inst& root);
Value lowerSpirvRules(Builder& cx, const Inst& root);
/// For AMDGPU's `pack` pass: operations on a vector that fills one dword.
Value lowerPackedRules(Builder& cx, const Inst& root);
/// What shaders lack besides.
Value lowerVulkanRules(Builder& cx, const Inst& root);

} // namespace burin
