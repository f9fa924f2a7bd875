// Questions about terms, put to Z3. Its budget counts steps and not time, so an answer does not depend on the load.
#pragma once

#include "prove/terms.h"

#include <memory>

namespace burin::prove {

enum class Answer : uint8_t { Never, Possible, Unknown };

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

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace burin::prove
