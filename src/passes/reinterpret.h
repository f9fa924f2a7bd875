// What a load gives of a stored value of another type.
#pragma once

#include "ir/builder.h"

namespace burin {

inline Type bytesType(uint64_t bytes) { return Type::integer(bytes * 8); }

/// An integer of the bytes that a store of the value writes.
Value toBits(Builder& b, Value value);
/// From the low bits of an integer.
Value fromBits(Builder& b, Value bits, Type type);
/// Between types with the same store size.
Value reinterpret(Builder& b, Value value, Type type);

} // namespace burin
