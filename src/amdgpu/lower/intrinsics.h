// Intrinsics that are one instruction, with nothing for rules to do. A table says what becomes of their arguments.
#pragma once

#include "amdgpu/immediates.h"
#include "ir/builder.h"

namespace burin::amdgpu {

/// For a Visitor: what replaces the call, or kNoValue if the table has no row for it and these arguments.
Value lowerPlainIntrinsic(Builder& builder, Value call, const Subtarget& target);

} // namespace burin::amdgpu
