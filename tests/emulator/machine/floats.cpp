#include "machine/floats.h"

#include <algorithm>
#include <cfenv>
#include <cmath>

namespace burin::emulator {
namespace {
constexpr FloatFormat kHalf = kFormat<Half>, kDouble = kFormat<double>;
constexpr unsigned kExtraFraction = kDouble.fraction - kHalf.fraction;
} // namespace

u16 toHalfBits(double value, bool towardZero) {
  u16 sign = std::signbit(value) ? kHalf.sign() : 0;
  if (!std::isfinite(value)) {
    u64 payload = field(toBits(value), kExtraFraction, kHalf.fraction);
    return sign | kHalf.infinity() | (std::isnan(value) && !payload ? kHalf.quietBit() : payload);
  }
  int exponent = std::max(std::ilogb(value), -14);
  double units = std::ldexp(value, 10 - exponent);
  // The leading one of the rounded units carries into the exponent field.
  u64 magnitude = (u64(exponent + 14) << 10) + u64(std::fabs(towardZero ? std::trunc(units) : std::nearbyint(units)));
  if (magnitude < kHalf.infinity()) return sign | magnitude;
  int mode = towardZero ? FE_TOWARDZERO : std::fegetround();
  bool overflows = mode == FE_TONEAREST || mode == (sign ? FE_DOWNWARD : FE_UPWARD);
  return sign | (kHalf.infinity() - !overflows);
}

double fromHalfBits(u16 bits) {
  u64 sign = bits & kHalf.sign() ? kDouble.sign() : 0, fraction = field(bits, 0, kHalf.fraction);
  int exponent = kHalf.biasedExponent(bits);
  if (exponent == 0) return fromBits<double>(sign | toBits(double(fraction) * 0x1p-24));
  u64 scale = exponent == 31 ? kDouble.infinity() : u64(exponent - kHalf.bias() + kDouble.bias()) << kDouble.fraction;
  return fromBits<double>(sign | scale | fraction << kExtraFraction);
}

} // namespace burin::emulator
