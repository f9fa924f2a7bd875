// How one wave runs a function: which values its lanes agree on, and which blocks it runs under a mask.
//
// The wave goes through the blocks in their order. An edge is a real jump if its branch is uniform and no lanes wait at
// a block that it would pass over. Otherwise its lanes are parked at the target, which is then "open", and the wave
// goes on at the nearest open block. So any reducible graph runs with no added blocks or flags, and uniform branches
// stay branches. This is partial linearisation (Moll and Hack, 2018). It also settles uniformity: lanes can only have
// come by different ways at a block where some were parked.
#pragma once

#include "amdgpu/chip.h"
#include "ir/cfg.h"

namespace burin::amdgpu {

/// How far a value differs between lanes, in rising order. Most operations are at least as spread as their operands.
enum class Spread : uint8_t {
  Scalar,  // uniform, and worked out by the scalar unit
  Uniform, // uniform, but worked out by the vector unit
  Divergent,
};

/// Where a block's exec mask comes from.
enum class Mask : uint8_t {
  Kept,     // reached by jumps alone
  Restored, // all the lanes of its parent come here
  Branched, // those of its one predecessor for which the condition holds
  Gathered, // added up over its edges
};

struct BlockPlan {
  Mask mask = Mask::Kept;
  BlockId parent = kNoBlock;      // in the region tree
  BlockId openAtStart = kNoBlock; // the nearest other open block: where to go if no lane is active
  BlockId openAtEnd = kNoBlock;   // the same after its own edges are parked
};

struct WavePlan {
  Dominators dominators;
  Loops loops;
  std::vector<BlockPlan> blocks;
  std::vector<Spread> spreads; // of each value
};

/// Needs the order that structurize gives. Puts an amd.keep on each value that is used after a loop which lanes leave
/// at different times.
WavePlan planWave(Function& function, const Chip& chip);

/// Whether the scalar unit can do a load, given a uniform address.
bool isScalarLoad(const Inst& load);

/// Whether the scalar unit cannot work out `root`, even with all operands in SGPRs. Generated from the `select` rules.
bool needsVectorUnit(const Chip& chip, const Function& f, const Inst& root);

} // namespace burin::amdgpu
