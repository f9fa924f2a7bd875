// MachineInst::imm of an instruction that reads other lanes: the top 24 bits of its second word. With kDpp8 they are
// eight lane numbers of three bits. With kDpp16 they are these fields.
#pragma once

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
};
inline constexpr Pattern kPatterns[] = {
    {"row_shl", 0x100, 1, 15},   {"row_shr", 0x110, 1, 15},        {"row_ror", 0x120, 1, 15},
    {"row_mirror", 0x140, 0, 0}, {"row_half_mirror", 0x141, 0, 0}, {"row_share", 0x150, 0, 15},
    {"row_xmask", 0x160, 0, 15},
};

/// Null for quad_perm, and for a control that gfx11 lacks.
inline const Pattern* findPattern(uint64_t control) {
  const Pattern* found = std::ranges::find_if(
      kPatterns, [&](const Pattern& p) { return control >= p.base + p.min && control <= p.base + p.max; });
  return found == std::end(kPatterns) ? nullptr : found;
}

} // namespace burin::amdgpu::dpp
