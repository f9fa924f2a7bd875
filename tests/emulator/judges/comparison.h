// Runs one kernel from two code objects on the same inputs, and compares all that they write.
#pragma once

#include "judges/recipe.h"
#include "machine/dispatch.h"

namespace burin::emulator {

struct ComparisonOptions {
  u64 seed = 1;
  u64 budget = 1'000'000; ///< Instructions for the reference, in each trial.
  /// Floats agree if |a - b| <= tolerance * max(|a|, |b|, s), or if both are NaNs. s is the largest magnitude that the
  /// reference wrote to the buffer, but at most 1. Halves and bfloats may always differ by two ulps of that maximum.
  double tolerance = 1e-4;
  Recipe recipe;
};

struct Comparison {
  /// From best to worst. A kernel has the worst verdict of its trials.
  enum Verdict : u8 { Skipped, Identical, Close, Different, Faulted, VerdictCount };
  Verdict verdict = Skipped;
  std::string detail;
  double error = 0; ///< The largest, measured as the tolerance is.
  size_t wrongValues = 0;
  unsigned trials = 0; ///< Those in which the reference wrote a well-defined result.
  u64 referenceInstructions = 0, candidateInstructions = 0;
};

/// Both programs must be loaded in one Memory.
Comparison compare(Program& reference, Program& candidate, const Kernel& kernel, const ComparisonOptions& options);

} // namespace burin::emulator
