// MachineInst::imm of an instruction that reads other lanes: the top 24 bits of its second word. With kDpp8 they are
// eight lane numbers of three bits. With kDpp16 they are these fields.
#pragma once

#include "amdgpu/chip.h"

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace burin::amdgpu::dpp {

inline constexpr unsigned kControlMask = 0x1ff, kFetchInactiveShift = 10, kBoundShift = 11, kBanksShift = 16,
                          kRowsShift = 20;
/// Every lane is written, whatever it reads.
inline constexpr unsigned kWritesAll = 1 << kBoundShift | 15 << kBanksShift | 15 << kRowsShift;

/// Controls below this are quad_perm: four lane numbers of two bits.
inline constexpr unsigned kQuadControls = 0x100;

/// The control is `base` plus a number from `min` to `max`.
struct Pattern {
  std::string_view name;
  unsigned base, min, max;
  enum Chips : uint8_t { kAll, kBroadcasting, kOthers } chips = kAll; // by Chip::kRowBroadcasts

  bool isOn(const Chip& chip) const { return chips != (chip.has(Chip::kRowBroadcasts) ? kOthers : kBroadcasting); }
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
