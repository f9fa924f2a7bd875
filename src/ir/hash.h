// Hashes of a few words, for the tables that intern things.
#pragma once

#include <bit>
#include <cstdint>

namespace burin {

/// One step of a hash over several words. The product's high half is the better mixed, so callers keep that.
constexpr uint64_t mixHash(uint64_t hash, uint64_t word) {
  constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15; // its fraction, in 64 bits
  return (std::rotl(hash, 29) ^ word) * kGoldenRatio;
}

} // namespace burin
