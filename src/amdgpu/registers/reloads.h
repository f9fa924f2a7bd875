// Where the reloads of one block go. Each starts as early as free registers allow, so that it has arrived when it is
// needed; and a value that is still in registers is not loaded again.
#pragma once

#include "amdgpu/registers/spill.h"

namespace burin::amdgpu {

/// An instruction goes by the position before it (see live_ranges.h). A slot is a dword of spilled storage.
class Reloads {
public:
  explicit Reloads(Headroom headroom) : headroom_(std::move(headroom)) {}

  /// No reload for a later instruction may start before `position`, and nothing in registers stays there for one.
  void cut(uint32_t position);

  /// What still holds `size` dwords from `slot` on, for the instruction at `position`. None if nothing does.
  Operand reuse(uint32_t slot, unsigned size, uint32_t position);
  /// Whether `size` more registers may be live there.
  bool isFree(uint32_t position, unsigned size) const {
    return position < headroom_.pressures.size() &&
           headroom_.pressures[position] + static_cast<int>(size) <= headroom_.limit;
  }
  /// Gives the position at which `temp` is loaded from `slot`, for the instruction at `position`.
  uint32_t add(Operand temp, uint32_t slot, uint32_t position);
  /// The instruction at `position` writes `temp`, which is then stored.
  void stored(Operand temp, uint32_t slot, uint32_t position);

private:
  struct Held {
    Operand temp;
    uint32_t slot;
    uint32_t until; // the last position at which it counts as live
  };

  /// Counts `size` more registers as live from `first` to `last`, both included.
  void take(uint32_t first, uint32_t last, unsigned size);
  void hold(Held held);

  Headroom headroom_;
  std::vector<Held> held_;                         // the most recent, oldest first
  llvm::DenseMap<uint32_t, uint32_t> storedSince_; // the position after the last store to each dword
  uint32_t floor_ = 0;                             // the last cut
};

} // namespace burin::amdgpu
