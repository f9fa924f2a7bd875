// Looking for a counterexample by evaluation.
#pragma once

#include "prove/claim.h"

#include <random>

namespace burin::prove {

struct Trial {
  std::optional<Assignment> counterexample;
  unsigned relevant = 0; // inputs for which the arm is chosen and its value matters
};

/// Seeded, and weighted to edges: powers of two, special floats, the claim's own constants, and their neighbours.
Trial tryRandomInputs(const Claim& claim, unsigned count);

/// Floats are zeros, infinities, NaN and a few small powers of 4, on which little or nothing is rounded.
Trial trySpecialInputs(const Claim& claim, unsigned count);

/// Nothing if they have more than `maxBits` bits.
std::optional<Trial> tryAllInputs(const Claim& claim, unsigned maxBits);

/// One value of the kind that tryRandomInputs picks.
APInt sampleEdge(Sort sort, std::mt19937_64& random);

} // namespace burin::prove
