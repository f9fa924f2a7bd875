// Questions about terms, put to Z3. Its budget counts steps and not time, so an answer does not depend on the load.
#pragma once

#include "prove/terms.h"

#include <memory>

namespace burin::prove {

enum class Answer : uint8_t { Never, Possible, Unknown };

/// What a flag lets a rewrite do with one operation.
enum class Liberty : uint8_t {
  None,
  Unrounded,   // its user takes the exact result
  Approximate, // it errs as the hardware's approximations do
  Reciprocal,  // a quotient is a product with the divisor's rounded inverse
};
/// By the term of the operation's result.
using Liberties = std::map<Term, Liberty>;

class Solver {
public:
  Solver();
  ~Solver();

  /// Whether `goal` can be 1. Costly operations are first taken as unknown functions, which often suffices for Never.
  /// With Possible, `witness` has the variables; it may be false where the goal holds a Function, Rough or Magic.
  Answer find(const Terms& terms, Term goal, Assignment& witness);

  /// The same, asked apart for each value of the pattern's constants that `premise` allows.
  Answer findByCases(const Terms& terms, Term premise, Term goal, Assignment& witness);

  /// Whether two floats can differ where every operation is exact and defined.
  Answer findRealDifference(const Terms& terms, Term a, Term b, Sort sort);

  /// The same, but rounding is a function of which nothing is known. So two results are equal only if the same numbers
  /// are rounded on the way to them. The liberties are taken in `a` alone.
  Answer findRoundedDifference(const Terms& terms, Term a, const Liberties& liberties, Term b, Sort sort);

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace burin::prove
