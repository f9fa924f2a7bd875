// What each flag lets a rule do to a float result. docs/rules.md has the same as a table.
#pragma once

#include "prove/claim.h"
#include "prove/solver.h"

namespace burin::prove {

inline constexpr unsigned kAnyError = ~0U;
/// By how many ulp the pattern's root may be off.
unsigned toleranceOf(const rulec::Rule& rule);

/// Whether the pattern's flags account for all that the replacement rounds otherwise. The claim must be plain, and
/// equal over the reals.
bool staysWithinLicences(const rulec::Rule& rule, const Claim& claim, Solver& solver);

} // namespace burin::prove
