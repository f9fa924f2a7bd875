// What must hold for one arm of a rule at one choice of types: that its replacement refines what it matched.
#pragma once

#include "prove/meanings.h"

namespace burin::prove {

/// The element type of each node of a pattern.
using Typing = std::vector<Type>;

/// Every way to give the pattern real types. An open count of lanes stays open: see ClaimOptions.
std::vector<Typing> typingsOf(const rulec::Rule& rule);

struct ClaimOptions {
  Model model;
  unsigned openLanes = 1;              // for vectors whose length the pattern leaves open
  unsigned ulps = 0;                   // by which floats may differ
  const rulec::Expr* domain = nullptr; // of the inputs that are tried
  bool isPlain = false;                // denormals are kept, and flags change nothing
};

struct Claim {
  Terms terms;
  Term taken = 0;   // the arm is chosen
  Term matters = 0; // and what was matched is neither poison nor undefined
  Term wrong = 0;   // the arm is chosen, and its value will not do
  Bits matched, replacement;
  Term replacementIsPoison = 0, replacementIsUndefined = 0;
  std::vector<Term> nodes; // the value of each node of the pattern
  bool dependsOnWave = false;
  std::string illFormed; // why the replacement cannot be built at these types, if so
};

/// Throws Unprovable.
Claim makeClaim(const rulec::Rule& rule, size_t arm, const Typing& typing, const Meanings& meanings,
                const ClaimOptions& options);

/// The inputs and the two results. `values` needs only the variables.
std::string describeCounterexample(const Claim& claim, Assignment values);

} // namespace burin::prove
