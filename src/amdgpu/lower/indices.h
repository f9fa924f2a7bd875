// Finds the constant in an array index, so that neighbouring elements share an address and differ in an offset.
#pragma once

#include "ir/builder.h"

namespace burin::amdgpu {

/// Takes a constant out of an index, which is yet to be sign-extended to `type`. Gives that constant.
int64_t peelConstant(Builder& builder, Value& index, Type type);

} // namespace burin::amdgpu
