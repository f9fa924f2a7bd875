#include "amdgpu/registers/victims.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>

namespace burin::amdgpu {

Victims::Victims(const LiveRanges& ranges, std::span<const Candidate> candidates)
    : ranges_(ranges), candidates_(candidates), changes_(ranges.positionCount() + 1), isOut_(candidates.size()) {
  for (uint32_t index = 0; index < candidates.size(); ++index) {
    for (unsigned dword = 0; dword < candidates[index].size; ++dword) {
      for (const Segment& segment : ranges.segments(candidates[index].bundle, dword)) {
        ++changes_[segment.start];
        --changes_[segment.end];
        if (std::isfinite(candidates[index].cost)) starts_.push_back({segment.start, index});
      }
    }
  }
  std::ranges::stable_sort(starts_, {}, &Start::position);
  peak_ = std::ranges::max(pressures());
}

std::vector<int> Victims::pressures() const {
  std::vector<int> sums(changes_.size());
  std::partial_sum(changes_.begin(), changes_.end(), sums.begin());
  return sums;
}

bool Victims::isLiveAt(const Candidate& candidate, uint32_t position) const {
  for (unsigned dword = 0; dword < candidate.size; ++dword)
    if (covers(ranges_.segments(candidate.bundle, dword), position)) return true;
  return false;
}

void Victims::lowerTo(int registers) {
  // The candidates that have started. One that has ended is dropped when it comes up, until its next segment.
  using CostAndIndex = std::pair<float, uint32_t>;
  std::priority_queue<CostAndIndex, std::vector<CostAndIndex>, std::greater<>> cheapest;
  auto next = starts_.begin();
  int pressure = 0;
  for (uint32_t position = 0; position < changes_.size(); ++position) {
    pressure += changes_[position];
    for (; next != starts_.end() && next->position == position; ++next)
      if (!isOut_[next->candidate]) cheapest.emplace(candidates_[next->candidate].cost, next->candidate);
    for (; pressure > registers && !cheapest.empty(); cheapest.pop()) {
      const uint32_t index = cheapest.top().second;
      const Candidate& victim = candidates_[index];
      if (isOut_[index] || !isLiveAt(victim, position)) continue;
      isOut_[index] = true;
      bundles_.push_back(victim.bundle);
      for (unsigned dword = 0; dword < victim.size; ++dword) {
        for (const Segment& segment : ranges_.segments(victim.bundle, dword)) {
          --changes_[segment.start];
          ++changes_[segment.end];
          if (segment.start <= position && position < segment.end) --pressure;
        }
      }
    }
  }
  peak_ = std::ranges::max(pressures());
}

} // namespace burin::amdgpu
