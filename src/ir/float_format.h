// How the bits of each float type are laid out.
#pragma once

#include "ir/type.h"

namespace llvm {
struct fltSemantics;
}

namespace burin {

/// From the top: a sign, a biased exponent, and a fraction.
struct FloatFormat {
  unsigned exponentBits, fractionBits;

  constexpr unsigned width() const { return 1 + exponentBits + fractionBits; }
  constexpr int bias() const { return (1 << (exponentBits - 1)) - 1; }
  /// That of infinities and NaNs, biased.
  constexpr uint64_t topExponent() const { return (uint64_t{1} << exponentBits) - 1; }
  constexpr uint64_t exponentOf(uint64_t bits) const { return bits >> fractionBits & topExponent(); }
  constexpr uint64_t fractionOf(uint64_t bits) const { return bits & (leastNormal() - 1); }

  // The bits of some numbers.
  constexpr uint64_t sign() const { return uint64_t{1} << (width() - 1); }
  constexpr uint64_t leastNormal() const { return uint64_t{1} << fractionBits; }
  constexpr uint64_t powerOfTwo(int64_t exponent) const {
    return static_cast<uint64_t>(exponent + bias()) << fractionBits;
  }
  constexpr uint64_t one() const { return powerOfTwo(0); }
  constexpr uint64_t infinity() const { return topExponent() << fractionBits; }
  constexpr uint64_t quietNaN() const { return infinity() | leastNormal() / 2; }
};

inline constexpr FloatFormat kHalfFormat{5, 10}, kBFloatFormat{8, 7}, kFloatFormat{8, 23}, kDoubleFormat{11, 52};

/// Of a float type, or of the elements of a vector.
constexpr FloatFormat formatOf(Type type) {
  if (type.kind() == TypeKind::BFloat) return kBFloatFormat;
  return type.width() == 16 ? kHalfFormat : type.width() == 32 ? kFloatFormat : kDoubleFormat;
}

const llvm::fltSemantics& semanticsOf(Type type);

/// The bits of the nearest number of a float type.
uint64_t floatBits(Type type, double number);
uint64_t floatBitsTowardZero(Type type, double number);
double floatValue(Type type, uint64_t bits);

} // namespace burin
