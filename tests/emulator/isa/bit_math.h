// Integer operations that the scalar and the vector unit share.
#pragma once

#include "isa/table.h"

namespace burin::emulator {

template <class U>
U reverseBits(U value) {
  U reversed = 0;
  for (unsigned index : SetBits{value}) reversed |= U{1} << (8 * sizeof(U) - 1 - index);
  return reversed;
}

/// These three give -1 when there is no such bit.
template <class U>
i32 firstOneFromTop(U value) {
  return value ? std::countl_zero(value) : -1;
}

template <class U>
i32 firstOneFromBottom(U value) {
  return value ? std::countr_zero(value) : -1;
}

template <class I>
i32 firstUnlikeSign(I value) {
  return firstOneFromTop(std::make_unsigned_t<I>(value < 0 ? ~value : value));
}

/// A field that runs past the top of a signed value is filled with its sign.
template <class T>
T extractField(T value, unsigned first, unsigned count) {
  u64 bits = u64(value >> first) & lowBits(count);
  return std::is_signed_v<T> && count < 64 ? T(signExtend(bits, count)) : T(bits);
}

} // namespace burin::emulator
