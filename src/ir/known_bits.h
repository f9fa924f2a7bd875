// Bits of scalar integers that are the same on every run. Each value's are worked out once, from its operands'.
#pragma once

#include "ir/function.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace burin {

/// An address on the stack has no more bits than this, on any AMD chip.
inline constexpr unsigned kStackAddressBits = 21;

/// Nothing is known of vectors, floats, or integers wider than 64 bits.
struct KnownBits {
  uint64_t zeros = 0, ones = 0; // within the type's width
  int64_t signBits = 1;         // how many of the top bits are equal; with padding after it, each copy would stall

  uint64_t maximum(unsigned width) const { return ~zeros & lowMask(width); }
  /// The value is below 2 to this power.
  unsigned activeBits(unsigned width) const { return width > 64 ? width : std::bit_width(maximum(width)); }
  unsigned trailingZeros() const { return std::countr_one(zeros); }
};

KnownBits knownBitsOfLeaf(const Inst& leaf);
/// Of a phi that goes up from a constant in constant steps, perhaps in a loop that repeats only below a constant.
uint64_t zerosOfCounter(const Function& function, Value phi, BlockId header);
/// `zeros` are known beforehand.
KnownBits computeKnownBits(const Function& function, const Inst& inst, llvm::function_ref<KnownBits(Value)> known,
                           uint64_t zeros);
/// For every value of the function.
std::vector<KnownBits> computeKnownBits(const Function& function);

/// Whether a float is surely no signalling NaN.
bool isQuiet(const Function& function, Value value, unsigned depth = 0);

} // namespace burin
