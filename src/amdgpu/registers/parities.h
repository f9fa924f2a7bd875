// Which registers should be even and which odd, so that the arithmetic of a loop can issue in twos. The results of a
// dual issue must differ in parity, and on RDNA 3 so must the sources in each position. Pairs are picked here only to
// give the allocator wishes that agree with each other: late/dual_issue.cpp finds them again.
#pragma once

#include "amdgpu/registers/live_ranges.h"

namespace burin::amdgpu {

class Parities {
public:
  explicit Parities(LiveRanges& ranges) : ranges_(ranges) {}

  /// Also joins each sum to its addend where it can, as the short form needs.
  void survey(const MachineFunction& machine);
  bool hasWishes() const { return !nodes_.empty(); }

  /// Whether a bundle's first register should be odd. Not known until one that it is related to has a place.
  std::optional<bool> wishOf(uint32_t bundle) const;
  void notePlaced(uint32_t bundle, unsigned first);
  void forgetPlaces();

private:
  /// Related bundles form a tree.
  struct Node {
    uint32_t parent, size = 1;
    bool differs = false;      // from its parent
    std::optional<bool> isOdd; // of a root
  };
  struct Relation {
    uint32_t root;
    bool differs; // in parity, from the root
  };

  Relation relationOf(uint32_t bundle) const;
  void pairUp(std::span<const MachineInst> insts);
  bool tryPair(const MachineInst& first, const MachineInst& second, bool commutes);
  /// Relates two operands as differing in parity. Fails if they are bound to be alike already.
  bool setApart(Operand a, Operand b);

  LiveRanges& ranges_;
  bool countsSources_ = false;   // they must differ too, and not only the results
  std::vector<Node> nodes_;      // by bundle; none if there are no wishes
  std::vector<uint32_t> joined_; // the former roots, for the pair that is being tried
};

} // namespace burin::amdgpu
