// Demanded elements: which lanes of each vector are used, and which floats are used only to be narrowed to half. The
// folds of loads and stores consult it.
#pragma once

#include "ir/function.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace burin::amdgpu {

class Demand {
public:
  /// A longer vector is taken to be used whole.
  static constexpr unsigned kMaxLanes = 64;

  /// Takes all of every value to be needed.
  Demand() = default;
  /// One pass backwards. Needs legal types, so that a vector is either taken apart or used whole.
  explicit Demand(const Function& function);

  /// A bit for each lane.
  uint64_t lanes(Value value, Type type) const {
    return lowMask(type.lanes()) & (value < uses_.size() ? uses_[value].lanes : kAll);
  }
  bool isOnlyNarrowed(Value value) const { return value < uses_.size() && !uses_[value].isUsedWide; }

private:
  static constexpr uint64_t kAll = ~uint64_t{0};

  struct Use {
    uint64_t lanes = 0;
    bool isUsedWide = false; // by more than an fptrunc to half
  };
  std::vector<Use> uses_;
};

/// How many of `count` lanes a store must write, and at least one. It may leave out those at the end that are
/// undefined, or that are the `filler` which the hardware would put there.
unsigned lanesWorthStoring(const Function& function, unsigned count, llvm::function_ref<Value(unsigned)> laneAt,
                           Value filler = kNoValue);

} // namespace burin::amdgpu
