// Float operations that take a loop, which no rule can build. For a Visitor.
#pragma once

#include "ir/builder.h"

namespace burin::amdgpu {

/// frem, exactly.
Value remainderLoop(Builder& builder, Value dividend, Value divisor);
/// powi, by squaring.
Value powerLoop(Builder& builder, Value base, Value exponent);

} // namespace burin::amdgpu
