// Legalisation: rewrites a function to use only the types and operations that a target describes.
//
// Afterwards, for every target: integers are i1, i8, i16, i32 or i64; i1 has only logic, eq, ne, select, freeze, phi
// and conversions to and from integers, and never lies in memory or in a bitcast; no vector holds pointers; no
// reduction, memmove, memset or masked access is left; exponents are i32; and
// read-modify-write atomics are at least 32 bits wide.
// Parameters, results and arguments keep their types, unless `legalizeModule` is used.
#pragma once

#include "passes/context.h"

namespace burin {

struct Legality {
  /// Bit n is set if the target computes with vectors of n lanes. Other vectors are split into their lanes.
  uint32_t vectorLanes = 0;
  /// A split vector of legal numbers is still whole in loads, stores, bitcasts, calls and the target's own operations.
  bool carriesVectors = false;
  /// Structs and arrays are values, unless they hold an i1, something empty or something illegal.
  bool hasAggregates = false;
  bool selectsAggregates = false;
  bool hasMemCpy = false;
  /// Atomic loads and stores of 8 and 16 bits.
  bool hasNarrowAtomicAccess = false;
  /// Asked of each AtomicRmw of 32 or 64 bits. What it rejects becomes a compare-exchange loop.
  bool (*hasAtomic)(const Context&, Type, Access, unsigned space) = nullptr;

  constexpr bool computesWithLanes(unsigned lanes) const { return lanes < 32 && (vectorLanes >> lanes & 1); }
};

/// For a target that keeps each lane in a register of its own, and has nothing larger.
constexpr Legality scalarLegality(decltype(Legality::hasAtomic) hasAtomic) {
  return {.carriesVectors = true, .hasNarrowAtomicAccess = true, .hasAtomic = hasAtomic};
}

void legalize(Context& context, Function& function, const Legality& legality);

/// Legalises every function, and its signature too: an illegal type travels widened, or as a struct of its pieces.
/// Needs `hasAggregates`.
void legalizeModule(Context& context, const Legality& legality);

} // namespace burin
