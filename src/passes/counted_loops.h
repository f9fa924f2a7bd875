// Loops whose rounds a counter counts.
#pragma once

#include "ir/cfg.h"

#include <optional>

namespace burin {

struct CountedLoop {
  BlockId header, entry, latch; // the last two are the header's predecessors, outside the loop and in it
  std::vector<BlockId> blocks;  // sorted
  BlockId tester = kNoBlock;    // runs in every round, and leaves when the counter has reached its bound
  unsigned exitPlace = 0;       // among its successors
  bool hasOtherExits = false;
  Value counter = kNoValue;
  uint64_t step = 0;
  std::optional<uint64_t> start; // if it is a constant
  uint64_t repeats = 0;          // how often the back edge is taken, unless another exit is
  /// Instead of `repeats`: the loop goes on while `comparison(counter, bound)` holds, and the bound does not change.
  Op comparison = Op::None;
  Value bound = kNoValue;
  size_t size = 0; // in instructions, for the caller to fill in
};

/// The loop must have one entry and one latch. Where the count is not constant, the tester must be the header.
std::optional<CountedLoop> countLoop(const TypeTable& types, Function& function, const Dominators& dominators,
                                     const Loops& loops, BlockId header);

} // namespace burin
