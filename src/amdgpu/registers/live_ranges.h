// Where each dword of each temporary is live, and which temporaries share registers.
//
// A position is a gap between instructions; each block has one more than it has instructions. The instruction after
// position p reads at p and writes at p + 1.
#pragma once

#include "amdgpu/machine.h"

#include <algorithm>

namespace burin::amdgpu {

struct Segment {
  uint32_t start, end; // half open
  uint32_t value;      // equal for dwords that are known to hold the same bits
};

/// Sorted and disjoint.
using Segments = llvm::SmallVector<Segment, 1>;

inline bool covers(const Segments& segments, uint32_t position) {
  const Segment* found = std::ranges::upper_bound(segments, position, {}, &Segment::end);
  return found != segments.end() && found->start <= position;
}

/// Whether an instruction may still read a source once it has written a result. A page fault replays a wide scalar
/// load, though a part of it may have arrived.
inline bool writesEarly(const MachineInst& inst, const Subtarget& target) {
  const OpcodeInfo& row = info(inst.opcode);
  return row.has(OpcodeInfo::EarlyClobber) ||
         (row.format == Format::Smem && inst.operands[0].size > 1 && target.replaysLoads());
}

class LiveRanges {
public:
  explicit LiveRanges(const MachineFunction& machine);

  /// Merges the two sides of each copy where they do not interfere, those in the deepest loops first.
  void coalesce();
  /// The same for any two temporaries.
  void tie(Operand a, Operand b);

  /// Temporaries that were merged form a bundle, known by the widest of them.
  struct Place {
    uint32_t bundle, offset;
  };
  /// Of an operand's first dword.
  Place placeOf(Operand temp);
  /// Of one dword of a bundle.
  const Segments& segments(uint32_t bundle, unsigned dword) const { return dwords_[firstDword_[bundle] + dword]; }
  /// The dwords of all temporaries are also numbered in one row.
  uint32_t dwordCount() const { return dwords_.size(); }
  uint32_t firstDword(uint32_t bundle) const { return firstDword_[bundle]; }
  const Segments& segments(uint32_t dword) const { return dwords_[dword]; }
  /// From its first position to its last; empty if it is never mentioned.
  Segment hull(uint32_t bundle) const;

  uint32_t blockStart(BlockId block) const { return blockStarts_[block]; }
  uint32_t positionCount() const { return blockStarts_.back(); }

private:
  class Builder;

  /// Puts the narrower bundle inside the wider, so that `a` and `b` coincide. Does nothing if that cannot be.
  void merge(Operand a, Operand b, size_t maxSegments);

  const MachineFunction& machine_;
  std::vector<uint32_t> blockStarts_;
  std::vector<uint32_t> firstDword_; // of each temporary
  std::vector<Segments> dwords_;
  std::vector<Place> parents_; // union-find: where each temporary lies within its parent

  struct Move {
    Operand to, from;
    uint32_t loopDepth;
  };
  /// The updates in place and the copies. They are noted on the way, so that coalescing need not walk the code again.
  std::vector<Move> updates_, copies_;
};

/// SGPR pairs are even, and wider tuples start at a multiple of four.
constexpr unsigned scalarAlignment(unsigned size) { return size <= 2 ? size : 4; }
inline unsigned tupleAlignment(const Chip& chip, bool isVector, unsigned size) {
  return isVector ? std::min<unsigned>(size, chip.vgprTupleAlignment) : scalarAlignment(size);
}

} // namespace burin::amdgpu
