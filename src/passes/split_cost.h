// How many operations an instruction becomes once its types are legal, roughly. One line of IR can stand for a hundred
// thousand, so this is known before any is made.
#pragma once

#include "passes/legalizer.h"

#include <algorithm>

namespace burin {

/// What the inliner measures sizes by.
inline constexpr Legality kScalarsOnly = scalarLegality(/*hasAtomic=*/nullptr);

class SplitCost {
public:
  SplitCost(const TypeTable& types, const Legality& legality) : splits_(types, legality) {}

  /// At least 1, and at most TypeTable::kHugeSize.
  uint64_t of(const Function& function, const Inst& inst) {
    const auto isSmall = [&](Value operand) { return isOnePiece(function.type(operand)); };
    const bool isPlain =
        inst.op != Op::Phi && isOnePiece(inst.type) && std::ranges::all_of(function.operands(inst), isSmall);
    return isPlain ? 1 : ofSplit(function, inst);
  }

private:
  static bool isOnePiece(Type type) {
    return !type.isCompound() && !type.isVector() && (!type.isInt() || type.width() <= legal::kLimbBits);
  }
  uint64_t ofSplit(const Function& function, const Inst& inst);
  uint64_t piecesOf(Type type);

  legal::Splits splits_;
  llvm::SmallDenseMap<uint32_t, uint64_t, 4> aggregates_; // the pieces of each, by its row
};

/// Refuses a module whose outsized values would be split into too many operations.
void checkSplitCost(Context& context, const Legality& legality);

} // namespace burin
