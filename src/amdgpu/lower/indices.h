// Finds the constant in an array index, so that neighbouring elements share an address and differ in an offset.
#pragma once

#include "ir/builder.h"

namespace burin::amdgpu {

/// Takes a constant out of an index, which is yet to be sign-extended to `type`. Gives that constant.
int64_t peelConstant(Builder& builder, Value& index, Type type);

/// Whether `sum` is an addition that gives the same if its operands are first extended to `width` bits.
bool addsExactly(const Builder& builder, Value sum, Op extension, unsigned width);

/// The same for a shift or a multiplication by a positive constant. Gives the factor, or else 0.
uint64_t exactFactor(const Builder& builder, Value product, Op extension, unsigned width);

} // namespace burin::amdgpu
