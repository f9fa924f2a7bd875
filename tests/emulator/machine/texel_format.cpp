#include "machine/texel_format.h"

#include "machine/floats.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace burin::emulator {
namespace {

using Kind = TexelFormat::Kind;

struct Layout {
  std::array<u8, 4> widths;
  u8 kinds;              ///< A bit for each Kind that it has from gfx11 on.
  u8 gfx10Kinds = kinds; ///< Those that only gfx10 has take up numbers, but are not modelled.
};
constexpr u8 kFixed = 0x3f, kAny = 0xbf, kWords = 0xb0, kFloatOnly = 0x80, kUnscaled = 0x33;
/// In the order of gfx9's data formats. Later chips number each layout's kinds in turn.
constexpr Layout kLayouts[] = {
    {{8}, kFixed},
    {{16}, kAny},
    {{8, 8}, kFixed},
    {{32}, kWords},
    {{16, 16}, kAny},
    {{11, 11, 10}, kFloatOnly, kAny},
    {{10, 11, 11}, kFloatOnly, kAny},
    {{2, 10, 10, 10}, kUnscaled, kFixed},
    {{10, 10, 10, 2}, kFixed},
    {{8, 8, 8, 8}, kFixed},
    {{32, 32}, kWords},
    {{16, 16, 16, 16}, kAny},
    {{32, 32, 32}, kWords},
    {{32, 32, 32, 32}, kWords},
};

template <class Matches>
const TexelFormat* findFormat(Matches matches) {
  static const std::vector<TexelFormat> formats = [] {
    std::vector<TexelFormat> all;
    for (u8 number = 1, gfx10Code = 1; const Layout& layout : kLayouts) {
      for (unsigned kind : SetBits{layout.gfx10Kinds}) {
        if (bit(layout.kinds, kind)) all.push_back({u8(all.size() + 1), gfx10Code, number, Kind(kind), layout.widths});
        ++gfx10Code;
      }
      ++number;
    }
    return all;
  }();
  auto found = std::ranges::find_if(formats, matches);
  return found == formats.end() ? nullptr : &*found;
}

bool isSigned(Kind kind) { return kind == Kind::SignedNormal || kind == Kind::SignedScaled || kind == Kind::Signed; }
bool isNormal(Kind kind) { return kind == Kind::UnsignedNormal || kind == Kind::SignedNormal; }
/// The floats of 10 and 11 bits are halves with no sign and a shorter fraction.
unsigned droppedBits(unsigned width) { return width == 16 ? 0 : 15 - width; }

u32 fromMemory(u64 bits, unsigned width, Kind kind) {
  if (kind == Kind::Float) return width == 32 ? bits : toBits(float(fromHalfBits(bits << droppedBits(width))));
  i64 value = isSigned(kind) ? signExtend(bits, width) : i64(bits);
  if (kind >= Kind::Unsigned) return value;
  double most = double(lowBits(width - isSigned(kind)));
  return toBits(float(isNormal(kind) ? std::max(double(value) / most, -1.0) : double(value)));
}

u64 toMemory(u32 channel, unsigned width, Kind kind) {
  double real = fromBits<float>(channel);
  if (kind == Kind::Float) {
    if (width >= 16) return width == 32 ? channel : toHalfBits(real);
    return real < 0 ? 0 : field(toHalfBits(real, true), 0, 15) >> droppedBits(width);
  }
  double most = double(lowBits(width - isSigned(kind))), least = !isSigned(kind) ? 0 : -most - !isNormal(kind);
  double value = kind == Kind::Unsigned ? channel
                 : kind == Kind::Signed ? i32(channel)
                 : std::isnan(real)     ? 0
                 : isNormal(kind)       ? std::nearbyint(real * most)
                                        : real;
  return field(i64(std::clamp(value, least, most)), 0, width);
}

} // namespace

unsigned TexelFormat::codeOn(Family family) const {
  return family == Family::Gfx9 ? layout | unsigned(kind) << 4 : family == Family::Gfx10 ? gfx10Code : code;
}

unsigned TexelFormat::channels() const { return 4 - std::ranges::count(widths, 0); }

u32 TexelFormat::one() const { return isInteger() ? 1 : toBits(1.0F); }

u32 TexelFormat::plainSelectors() const {
  return field(kSelectRgba, 0, 3 * channels()) | (channels() < 4 ? 1 << 9 : 0);
}

Texel TexelFormat::read(const u8* from) const {
  u128 bits = 0;
  if (from) std::memcpy(&bits, from, bytes());
  Texel texel{};
  for (unsigned i = 0; i < channels(); bits >>= widths[i++])
    texel[i] = fromMemory(field(u64(bits), 0, widths[i]), widths[i], kind);
  return texel;
}

void TexelFormat::write(u8* to, Texel texel) const {
  u128 bits = 0;
  for (unsigned i = channels(); i-- > 0;) bits = bits << widths[i] | toMemory(texel[i], widths[i], kind);
  std::memcpy(to, &bits, bytes());
}

Texel TexelFormat::select(Texel texel, u32 selectors) const {
  Texel selected;
  for (unsigned i = 0; i < 4; ++i) {
    unsigned selector = field(selectors, 3 * i, 3);
    selected[i] = selector >= 4 ? texel[selector - 4] : selector == 1 ? one() : 0;
  }
  return selected;
}

u16 TexelFormat::narrow(u32 channel) const {
  // Only a stored f32 is truncated.
  return isInteger() ? channel : toHalfBits(fromBits<float>(channel), widths[0] == 32);
}

u32 TexelFormat::widen(u16 channel) const {
  return kind == Kind::Signed ? i16(channel) : isInteger() ? channel : toBits(float(fromHalfBits(channel)));
}

const TexelFormat* findTexelFormat(unsigned code, Family family) {
  return findFormat([&](const TexelFormat& format) { return format.codeOn(family) == code; });
}

const TexelFormat* findTexelFormat(Kind kind, unsigned channels, unsigned channelBytes) {
  return findFormat([&](const TexelFormat& format) {
    return format.kind == kind && format.channels() == channels && format.widths[0] == 8 * channelBytes;
  });
}

} // namespace burin::emulator
