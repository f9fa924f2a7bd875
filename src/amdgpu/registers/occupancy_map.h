// Which registers of one file are taken at each position. It stands in for an interference graph: a range's conflicts
// are the union over its positions.
#pragma once

#include "amdgpu/registers/live_ranges.h"

#include <array>

namespace burin::amdgpu {

class RegisterSet {
public:
  static constexpr unsigned kSize = 256;

  bool has(unsigned number) const { return words_[number / 64] >> number % 64 & 1; }
  void add(unsigned number) { words_[number / 64] |= uint64_t{1} << number % 64; }
  void operator|=(const RegisterSet& other) {
    words_[0] |= other.words_[0];
    words_[1] |= other.words_[1];
    words_[2] |= other.words_[2];
    words_[3] |= other.words_[3];
  }
  bool isFull() const { return (words_[0] & words_[1] & words_[2] & words_[3]) == ~uint64_t{0}; }

  /// Each number less by `count`, which is below 64.
  RegisterSet lowered(unsigned count) const {
    if (count == 0) return *this;
    RegisterSet result;
    for (unsigned i = 0; i < words_.size(); ++i)
      result.words_[i] = words_[i] >> count | (i + 1 < words_.size() ? words_[i + 1] << (64 - count) : 0);
    return result;
  }

  /// The lowest multiple of `alignment` (1, 2 or 4), plus `remainder`, that is missing; kSize if none is.
  unsigned firstMissing(unsigned alignment, unsigned remainder = 0) const {
    const uint64_t multiples = ~uint64_t{0} / lowMask(alignment); // 0b...1111, 0b...0101 or 0b...00010001
    const uint64_t candidates = multiples << remainder;
    for (unsigned i = 0; i < words_.size(); ++i)
      if (const uint64_t missing = ~words_[i] & candidates) return i * 64 + std::countr_zero(missing);
    return kSize;
  }

private:
  std::array<uint64_t, kSize / 64> words_{};
};

/// Positions are grouped in chunks, so to take a register for a long range costs a step for each chunk. That is linear
/// in all, since no more ranges can take one at a position than there are registers. But any number of ranges may ask
/// what is taken. For them chunks are grouped in spans, and those in wider spans, level by level.
class OccupancyMap {
public:
  explicit OccupancyMap(uint32_t positions) : positions_(positions), chunks_(positions / kChunk + 1) {
    for (unsigned level = 0; positions >= widthOf(level); ++level) spans_.emplace_back(positions / widthOf(level) + 1);
  }

  void take(unsigned number, Segment segment) {
    for (unsigned level = 0; level < spans_.size(); ++level)
      for (uint64_t span = segment.start / widthOf(level); span * widthOf(level) < segment.end; ++span)
        spans_[level][span].add(number);
    for (uint32_t at = segment.start; at < segment.end;) {
      Chunk& chunk = chunks_[at / kChunk];
      chunk.somewhere.add(number);
      if (coversChunk(at, segment)) {
        chunk.throughout.add(number);
        at += kChunk;
      } else {
        for (const uint32_t stop = stopInChunk(at, segment); at < stop; ++at) positions_[at].add(number);
      }
    }
  }

  void take(unsigned first, const LiveRanges& ranges, uint32_t bundle, unsigned size) {
    for (unsigned dword = 0; dword < size; ++dword)
      for (const Segment& segment : ranges.segments(bundle, dword)) take(first + dword, segment);
  }

  /// The registers at which the bundle cannot start.
  RegisterSet conflicts(const LiveRanges& ranges, uint32_t bundle, unsigned size, const RegisterSet& unusable) const {
    RegisterSet taken;
    for (unsigned dword = 0; dword < size; ++dword) {
      RegisterSet own = unusable;
      for (const Segment& segment : ranges.segments(bundle, dword)) own = withTaken(own, segment);
      taken |= own.lowered(dword); // from where this dword cannot lie to where the first cannot
    }
    return taken;
  }

private:
  /// By value, so that the set stays in registers.
  [[gnu::always_inline]] RegisterSet withTaken(RegisterSet taken, Segment segment) const {
    for (uint32_t at = segment.start; at < segment.end && !taken.isFull();) {
      const Chunk& chunk = chunks_[at / kChunk];
      if (coversChunk(at, segment)) {
        unsigned levels = 0; // that have a span which starts here and lies within the segment
        while (at % widthOf(levels) == 0 && at + widthOf(levels) <= segment.end) ++levels;
        taken |= levels ? spans_[levels - 1][at / widthOf(levels - 1)] : chunk.somewhere;
        at += levels ? widthOf(levels - 1) : kChunk;
        continue;
      }
      taken |= chunk.throughout;
      for (const uint32_t stop = stopInChunk(at, segment); at < stop; ++at) taken |= positions_[at];
    }
    return taken;
  }

  /// A chunk has 16 positions, the smallest span 16 chunks, and each wider span 16 of the one before.
  static constexpr uint32_t kFanOutLog2 = 4, kChunk = 1 << kFanOutLog2;
  struct Chunk {
    RegisterSet somewhere, throughout;
  };

  static uint64_t widthOf(unsigned level) { return uint64_t{kChunk} << kFanOutLog2 * (level + 1); }
  static bool coversChunk(uint32_t at, Segment segment) { return at % kChunk == 0 && at + kChunk <= segment.end; }
  static uint32_t stopInChunk(uint32_t at, Segment segment) {
    return std::min((at / kChunk + 1) * kChunk, segment.end);
  }

  std::vector<RegisterSet> positions_; // without what is taken throughout its chunk
  std::vector<Chunk> chunks_;
  std::vector<std::vector<RegisterSet>> spans_; // what is taken somewhere in each
};

} // namespace burin::amdgpu
