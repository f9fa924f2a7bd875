// Which lines a cache holds, and when each arrives.
#pragma once

#include "timing/figures.h"

#include <algorithm>
#include <vector>

namespace burin::emulator {

/// Each set drops the line that was used longest ago. A hash picks the set, so no stride is unlucky.
class Cache {
public:
  struct Entry {
    u64 line = ~u64{0};
    u64 arrival = 0;
  };

  explicit Cache(unsigned bytes) : sets_(bytes / kLineBytes / kWays) {}

  /// The line's entry, and whether the cache had it. Afterwards it does.
  std::pair<Entry&, bool> fetch(u64 line) {
    Set& set = sets_[(line * 0x9e37'79b9'7f4a'7c15 >> 32) * sets_.size() >> 32];
    auto* place = std::ranges::find(set, line, &Entry::line);
    bool hit = place != set.end();
    Entry entry = hit ? *place : Entry{line};
    if (!hit) --place;
    std::copy_backward(set.begin(), place, place + 1);
    return {set[0] = entry, hit};
  }

private:
  static constexpr unsigned kWays = 16;
  using Set = std::array<Entry, kWays>;
  std::vector<Set> sets_;
};

} // namespace burin::emulator
