// Bits of scalar integers that are the same on every run. Each value's are worked out once, from its operands'.
#pragma once

#include "ir/function.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace burin {

/// Nothing is known of vectors, floats, or integers wider than 64 bits.
struct KnownBits {
  uint64_t zeros = 0, ones = 0; // within the type's width
  /// How many of the top bits are equal. Wider than it need be: with padding after it, each copy would stall.
  int64_t signBits = 1;

  uint64_t maximum(unsigned width) const { return ~zeros & lowMask(width); }
  /// The value is below 2 to this power.
  unsigned activeBits(unsigned width) const { return width > 64 ? width : std::bit_width(maximum(width)); }
  unsigned trailingZeros() const { return std::countr_one(zeros); }
};

// Their arithmetic. These may set bits above the width, which computeKnownBits clears.

inline KnownBits atMost(uint64_t maximum) { return {~lowMask(std::bit_width(maximum))}; }

inline KnownBits withSignBits(KnownBits known, int64_t count) {
  known.signBits = std::max<int64_t>(count, 1);
  return known;
}

/// A bit of a sum is known where both addends' are, and the least and the greatest sum carry alike.
inline KnownBits knownSum(KnownBits a, KnownBits b, bool carry = false) {
  const uint64_t greatest = ~a.zeros + ~b.zeros + carry, least = a.ones + b.ones + carry;
  // A bit of a sum, less those of its addends, is the carry into it: surely 0 in the first term, and 1 in the second.
  const uint64_t carryKnown = ~(greatest ^ a.zeros ^ b.zeros) | (least ^ a.ones ^ b.ones);
  const uint64_t known = (a.zeros | a.ones) & (b.zeros | b.ones) & carryKnown;
  return withSignBits({~greatest & known, least & known}, std::min(a.signBits, b.signBits) - 1);
}

inline KnownBits knownProduct(KnownBits a, KnownBits b, unsigned width) {
  uint64_t greatest = 0;
  KnownBits known;
  if (!__builtin_mul_overflow(a.maximum(width), b.maximum(width), &greatest)) known = atMost(greatest);
  known.zeros |= lowMask(a.trailingZeros() + b.trailingZeros());
  return withSignBits(known, a.signBits + b.signBits - static_cast<int>(width) - 1);
}

KnownBits knownBitsOfLeaf(const Inst& leaf);
/// The bits that are 0 in a phi that goes up from a constant in constant steps: the low ones that no step changes, and
/// the high ones if the loop repeats only below a constant.
uint64_t zerosOfCounter(const Function& function, Value phi, BlockId header);
/// `zeros` are known beforehand.
KnownBits computeKnownBits(const Function& function, const Inst& inst, llvm::function_ref<KnownBits(Value)> known,
                           uint64_t zeros);
/// For every value of the function.
std::vector<KnownBits> computeKnownBits(const Function& function);

} // namespace burin
