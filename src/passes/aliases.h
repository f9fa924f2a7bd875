// Whether two accesses of one lane to one address space may touch the same bytes. Addresses must be integers by now.
#pragma once

#include "ir/known_bits.h"

namespace burin {

/// The bytes that an access touches. Its address is `anchor + rest + offset`, and `base` is the first two together.
/// The anchor is mostly where an array starts, and the rest the scaled index.
struct Footprint {
  static constexpr uint32_t kUnbounded = ~0U;
  /// Offsets and bounds stay below 2 to this power, so that no sum of them wraps in 32 bits.
  static constexpr unsigned kNearBits = 28;
  /// The count of clear low bits in 0.
  static constexpr uint8_t kAllZeros = 64;

  Value base = kNoValue, anchor = kNoValue; // none stands for 0
  int32_t offset = 0;
  uint32_t bytes = kUnbounded;
  uint32_t restMaximum = kUnbounded;
  uint8_t baseZeros = 0, restZeros = 0; // how many low bits are known to be clear
  uint8_t object = 0;                   // as in Access
};

Footprint footprintOf(const Function& function, const Inst& access, uint32_t bytes, std::span<const KnownBits> known);

/// One that covers both.
Footprint unite(const Footprint& a, const Footprint& b);

/// For accesses between which none of their values changes, as in one block.
bool mayOverlap(const Footprint& a, const Footprint& b);

} // namespace burin
