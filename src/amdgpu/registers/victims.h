// Chooses what to spill by pressure alone, so that the gaps which one placement happens to leave cost nothing dear.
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

  /// Takes out the cheapest that are live wherever more than `registers` are. Those taken out before stay so.
  void lowerTo(int registers);

  int peak() const { return peak_; }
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
  std::vector<Start> starts_; // of every segment, in order
  std::vector<bool> isOut_;
  std::vector<uint32_t> bundles_;
  int peak_ = 0;
};

} // namespace burin::amdgpu
