// DPP, by which an instruction reads its first source from other lanes. MachineInst::imm holds the top 24 bits of its
// second word. With kDpp8 they are eight lane numbers of three bits. With kDpp16 they are the fields below.
#pragma once

#include "amdgpu/chip.h"

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace burin::amdgpu::dpp {

inline constexpr unsigned kControlMask = 0x1ff;     // which lanes are read
inline constexpr unsigned kFetchInactiveShift = 10; // a bit: inactive lanes may be read too
inline constexpr unsigned kBoundShift = 11;         // a bit: a lane with nothing to read takes 0, and is not left out
/// Two masks of four bits, for the banks and the rows that are written.
inline constexpr unsigned kBanksShift = 16, kRowsShift = 20, kFullMask = 15;
inline constexpr unsigned kAllBanksAndRows = kFullMask << kBanksShift | kFullMask << kRowsShift;
/// Every lane is written, whatever it reads.
inline constexpr unsigned kWritesAll = 1 << kBoundShift | kAllBanksAndRows;

/// Controls below this are quad_perm: four lane numbers of two bits.
inline constexpr unsigned kQuadControls = 0x100;

/// Assembly writes `name:n`, with n from `min` to `max`, for the control `base` + n. With a `max` of 0 there is no n.
struct Pattern {
  std::string_view name;
  unsigned base, min, max;
  enum Chips : uint8_t { kAll, kBroadcasting, kOthers } chips = kAll; // by Chip::kRowBroadcasts

  bool isOn(const Chip& chip) const {
    return chips == kAll || chips == (chip.has(Chip::kRowBroadcasts) ? kBroadcasting : kOthers);
  }
};
inline constexpr Pattern kPatterns[] = {
    {"row_shl", 0x100, 1, 15},
    {"row_shr", 0x110, 1, 15},
    {"row_ror", 0x120, 1, 15},
    {"wave_shl", 0x12f, 1, 1, Pattern::kBroadcasting},
    {"wave_rol", 0x133, 1, 1, Pattern::kBroadcasting},
    {"wave_shr", 0x137, 1, 1, Pattern::kBroadcasting},
    {"wave_ror", 0x13b, 1, 1, Pattern::kBroadcasting},
    {"row_mirror", 0x140, 0, 0},
    {"row_half_mirror", 0x141, 0, 0},
    {"row_bcast", 0x142 - 15, 15, 15, Pattern::kBroadcasting},
    {"row_bcast", 0x143 - 31, 31, 31, Pattern::kBroadcasting},
    {"row_newbcast", 0x150, 0, 15, Pattern::kBroadcasting},
    {"row_share", 0x150, 0, 15, Pattern::kOthers},
    {"row_xmask", 0x160, 0, 15, Pattern::kOthers},
};

/// Null for quad_perm, and for a control that the chip lacks.
inline const Pattern* findPattern(uint64_t control, const Chip& chip) {
  const Pattern* found = std::ranges::find_if(kPatterns, [&](const Pattern& p) {
    return control >= p.base + p.min && control <= p.base + p.max && p.isOn(chip);
  });
  return found == std::end(kPatterns) ? nullptr : found;
}

} // namespace burin::amdgpu::dpp
