// Division by a constant as a multiplication (Granlund and Montgomery, 1994). Widths are at most 64, and the divisor is
// above 2 and no power of two.
#pragma once

#include <bit>
#include <cstdint>

namespace burin {

struct DivisionMagic {
  uint64_t multiplier;
  unsigned shift;
  bool adds = false;
};

namespace detail {
__extension__ using Wide = unsigned __int128;
}

/// With t = umulhi(x, multiplier), x / divisor is t >> shift; or, where it adds, (((x - t) >> 1) + t) >> shift.
inline DivisionMagic unsignedMagic(uint64_t divisor, unsigned width) {
  using detail::Wide;
  if (divisor < 3) return {};
  const unsigned shift = std::bit_width(divisor) - 1;
  const Wide power = Wide{1} << (width + shift), multiplier = power / divisor + 1;
  const Wide roundingError = multiplier * divisor - power;
  if (roundingError <= Wide{1} << shift) return {static_cast<uint64_t>(multiplier), shift};
  // The multiplier needs width + 1 bits. This is all but its top one, for which the addition makes up.
  const Wide lowBits = (((Wide{2} << shift) - divisor) << width) / divisor + 1;
  return {static_cast<uint64_t>(lowBits), shift, true};
}

/// With t = smulhi(x, multiplier), plus x where the multiplier is negative, x / divisor is (t >> shift) + (x < 0).
inline DivisionMagic signedMagic(uint64_t divisor, unsigned width) {
  using detail::Wide;
  if (divisor < 3) return {};
  for (unsigned shift = 0;; ++shift) {
    const Wide power = Wide{1} << (width + shift), multiplier = power / divisor + 1;
    const Wide roundingError = multiplier * divisor - power;
    if (roundingError <= Wide{2} << shift) return {static_cast<uint64_t>(multiplier), shift};
  }
}

} // namespace burin
