#include "machine/image.h"

#include <algorithm>

namespace burin::emulator {
namespace {

using enum TexelFormat::Kind;
constexpr TexelFormat kTexelFormats[] = {{20, Unsigned, 1, 4, 13}, {21, Signed, 1, 4, 10}, {22, Float, 1, 4, 15},
                                         {46, Unsigned, 4, 1, 11}, {47, Signed, 4, 1, 8},  {61, Unsigned, 4, 4, 13},
                                         {62, Signed, 4, 4, 10},   {63, Float, 4, 4, 15}};
constexpr unsigned kType1d = 8; // 2-D and 3-D follow.

// HSA's numbers for channel orders.
constexpr u32 kOrderR = 1, kOrderRgba = 8;
// DST_SEL: 0 and 1 are constants, 4 to 7 the channels.
constexpr u32 kSelectR = 4 | 1 << 9, kSelectRgba = 4 | 5 << 3 | 6 << 6 | 7 << 9;

} // namespace

const TexelFormat* findTexelFormat(TexelFormat::Kind kind, unsigned channels, unsigned channelBytes) {
  for (const TexelFormat& format : kTexelFormats)
    if (format.kind == kind && format.channels == channels && format.channelBytes == channelBytes) return &format;
  return nullptr;
}

std::array<u32, 12> Image::encode() const {
  bool rgba = format->channels == 4;
  u32 lastColumn = size[0] - 1;
  return {u32(address >> 8),
          u32(address >> 40) | u32{format->code} << 20 | lastColumn << 30,
          lastColumn >> 2 | (size[1] - 1) << 14,
          (rgba ? kSelectRgba : kSelectR) | (kType1d + dimensions - 1) << 28,
          size[2] - 1,
          0,
          0,
          0,
          format->hsaType,
          rgba ? kOrderRgba : kOrderR,
          size[0]};
}

Image Image::decode(const u32* words) {
  const TexelFormat* format = std::ranges::find(kTexelFormats, field(words[1], 20, 8), &TexelFormat::code);
  unsigned dimensions = (words[3] >> 28) - kType1d + 1;
  if (format == std::end(kTexelFormats) || dimensions < 1 || dimensions > 3 || words[5] || words[6] || words[7])
    fault("the image descriptor is not one that the runtime made");
  return {field(readAs<u64>(words), 0, 40) << 8,
          format,
          dimensions,
          {u32(field(readAs<u64>(words + 1), 30, 14) + 1), u32(field(words[2], 14, 14) + 1),
           u32(field(words[4], 0, 13) + 1)}};
}

std::array<u32, 4> Sampler::encode() const {
  return {u32(edges[0]) | u32(edges[1]) << 3 | u32(edges[2]) << 6 | u32(!normalized) << 15, 0,
          u32(linear) << 20 | u32(linear) << 22, 0};
}

Sampler Sampler::decode(const u32* words) {
  Sampler sampler{.normalized = !bit(words[0], 15), .linear = bit(words[2], 20)};
  for (unsigned axis = 0; axis < 3; ++axis) {
    Edge edge = sampler.edges[axis] = Edge(field(words[0], 3 * axis, 3));
    if (edge > Edge::Clamp && edge != Edge::Border) fault("the sampler's addressing mode is not modelled");
  }
  return sampler;
}

} // namespace burin::emulator
