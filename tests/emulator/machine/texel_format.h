// The formats of images and of typed buffer accesses, and their conversion to and from registers.
#pragma once

#include "machine/chip.h"

#include <array>

namespace burin::emulator {

/// Four channels as registers hold them: integers, or the bits of f32 values.
using Texel = std::array<u32, 4>;

/// A descriptor's DST_SEL has three bits for each channel: 0 and 1 are constants, 4 to 7 the channels in memory.
constexpr u32 kSelectRgba = 4 | 5 << 3 | 6 << 6 | 7 << 9;

struct TexelFormat {
  /// In the order of gfx9's number formats.
  enum class Kind : u8 { UnsignedNormal, SignedNormal, UnsignedScaled, SignedScaled, Unsigned, Signed, Float = 7 };
  u8 code;      ///< The FORMAT field from gfx11 on.
  u8 gfx10Code; ///< That of gfx10, which has more formats.
  u8 layout;    ///< gfx9's data format.
  Kind kind;
  std::array<u8, 4> widths; ///< In bits, from the lowest; zero for a channel that it lacks.

  /// On gfx9 that is the data format, with the number format above its four bits.
  unsigned codeOn(Family family) const;
  unsigned channels() const;
  unsigned bytes() const { return (widths[0] + widths[1] + widths[2] + widths[3]) / 8; }
  bool isInteger() const { return kind == Kind::Unsigned || kind == Kind::Signed; }
  u32 one() const;
  /// The selectors that give its own channels, then zeros, and an alpha of one.
  u32 plainSelectors() const;

  /// Null reads as zeros.
  Texel read(const u8* from) const;
  /// Values saturate.
  void write(u8* to, Texel texel) const;
  Texel select(Texel texel, u32 selectors) const;

  /// A channel to and from the 16 bits that it has under the d16 modifier.
  u16 narrow(u32 channel) const;
  u32 widen(u16 channel) const;
};

/// Each gives null if there is no such format.
const TexelFormat* findTexelFormat(unsigned code, Family family);
const TexelFormat* findTexelFormat(TexelFormat::Kind kind, unsigned channels, unsigned channelBytes);

} // namespace burin::emulator
