// Chooses what to spill by pressure alone. A choice by what finds no place would spill dear values for no better reason
// than the gaps which that placement happens to leave.
#pragma once

#include "amdgpu/registers/live_ranges.h"

namespace burin::amdgpu {

class Victims {
public:
  struct Candidate {
    uint32_t bundle, size;
    float cost; // of spilling it, for each register and position that this frees; infinite if it cannot be
  };

  /// `candidates` are all the bundles of one file.
  Victims(const LiveRanges& ranges, std::span<const Candidate> candidates);

  /// Wherever more than `registers` are live, takes out the cheapest of those. Earlier victims stay out.
  void lowerTo(int registers);

  /// The highest of the pressures.
  int peak() const { return peak_; }
  /// Those that are taken out.
  const std::vector<uint32_t>& bundles() const { return bundles_; }
  /// The registers in use at each position, without the victims.
  std::vector<int> pressures() const;

private:
  struct Start {
    uint32_t position, candidate;
  };

  bool isLiveAt(const Candidate& candidate, uint32_t position) const;

  const LiveRanges& ranges_;
  std::span<const Candidate> candidates_;
  std::vector<int> changes_;  // of the pressure, at each position
  std::vector<Start> starts_; // of every segment that can be spilled, in order
  std::vector<bool> isOut_;
  std::vector<uint32_t> bundles_;
  int peak_ = 0;
};

} // namespace burin::amdgpu
