#include "machine/image.h"

#include <algorithm>

namespace burin::emulator {
namespace {

constexpr unsigned kFirstImageType = 8;
/// Levels of detail are in fixed point.
constexpr double kLodUnit = 256;

/// HSA's numbers, which the device libraries return.
u32 channelOrder(const TexelFormat& format) {
  constexpr u32 kOrders[] = {1, 3, 6, 8};
  return kOrders[format.channels() - 1];
}

u32 channelType(const TexelFormat& format) {
  using enum TexelFormat::Kind;
  u32 ofBytes = format.kind == Float ? 13 : format.kind == Unsigned ? 11 : format.kind == Signed ? 8 : 0;
  return ofBytes + (format.kind == UnsignedNormal ? 2 : 0) + format.widths[0] / 16;
}

} // namespace

std::array<u32, 3> Image::sizeAt(unsigned level) const {
  auto halved = [&](u32 extent) { return std::max(extent >> level, 1U); };
  return {halved(size[0]), halved(size[1]), shape == Shape::Volume ? halved(size[2]) : size[2]};
}

u64 Image::startOf(unsigned level) const {
  u64 texels = 0;
  for (unsigned before = 0; before < level; ++before) {
    auto [width, height, depth] = sizeAt(before);
    texels += u64{width} * height * depth;
  }
  return texels * samples * format->bytes();
}

std::array<u32, 12> Image::encode(Family family) const {
  u32 lastColumn = size[0] - 1, lastLevel = shape >= Shape::Multisampled ? std::countr_zero(samples) : levels - 1;
  std::array<u32, 12> words{u32(address >> 8),
                            u32(address >> 40),
                            (size[1] - 1) << 14,
                            selectors | firstLevel << 12 | lastLevel << 16 | (kFirstImageType + u32(shape)) << 28,
                            size[2] - 1,
                            0,
                            0,
                            0,
                            channelType(*format),
                            channelOrder(*format),
                            size[0]};
  if (family == Family::Gfx9) {
    words[1] |= u32{format->layout} << 20 | u32(format->kind) << 26;
    words[2] |= lastColumn;
  } else {
    words[1] |= format->codeOn(family) << 20 | lastColumn << 30 | (family == Family::Gfx10 ? 0 : lastLevel << 16);
    words[2] |= lastColumn >> 2;
  }
  return words;
}

Image Image::decode(const u32* words, Family family) {
  bool isGfx9 = family == Family::Gfx9;
  u32 code = isGfx9 ? field(words[1], 20, 4) | field(words[1], 26, 4) << 4 : field(words[1], 20, 8);
  u32 lastColumn = field(readAs<u64>(words + 1), isGfx9 ? 32 : 30, 14);
  const TexelFormat* format = findTexelFormat(code, family);
  u32 type = words[3] >> 28, firstLevel = field(words[3], 12, 4), lastLevel = field(words[3], 16, 4);
  if (!format || type < kFirstImageType || firstLevel > lastLevel || words[4] >> 13 || words[5] || words[6] || words[7])
    fault("the image descriptor is not one that the runtime made");
  bool multisampled = Shape(type - kFirstImageType) >= Shape::Multisampled;
  return {.address = field(readAs<u64>(words), 0, 40) << 8,
          .format = format,
          .shape = Shape(type - kFirstImageType),
          .size = {lastColumn + 1, u32(field(words[2], 14, 14) + 1), words[4] + 1},
          .levels = multisampled ? 1 : lastLevel + 1,
          .samples = multisampled ? 1U << lastLevel : 1,
          .firstLevel = multisampled ? 0 : firstLevel,
          .selectors = u32(field(words[3], 0, 12))};
}

std::array<u32, 4> Sampler::encode() const {
  auto fixed = [](double lod, unsigned bits) { return u32(field(i64(lod * kLodUnit), 0, bits)); };
  return {u32(edges[0]) | u32(edges[1]) << 3 | u32(edges[2]) << 6 | u32{comparison} << 12 | u32(!normalized) << 15,
          fixed(leastLod, 12) | fixed(mostLod, 12) << 12,
          fixed(bias, 14) | u32(linear) << 20 | u32(linearWhenMinifying) << 22 | u32(levels) << 26, u32(border) << 30};
}

Sampler Sampler::decode(const u32* words) {
  Sampler sampler{.normalized = !bit(words[0], 15),
                  .linear = bit(words[2], 20),
                  .linearWhenMinifying = bit(words[2], 22),
                  .levels = Levels(field(words[2], 26, 2)),
                  .comparison = u8(field(words[0], 12, 3)),
                  .border = Colour(words[3] >> 30),
                  .leastLod = double(field(words[1], 0, 12)) / kLodUnit,
                  .mostLod = double(field(words[1], 12, 12)) / kLodUnit,
                  .bias = double(signExtend(words[2], 14)) / kLodUnit};
  for (unsigned axis = 0; axis < 3; ++axis) {
    Edge edge = sampler.edges[axis] = Edge(field(words[0], 3 * axis, 3));
    if (edge > Edge::MirrorThenClamp && edge < Edge::Border) fault("the sampler's addressing mode is not modelled");
  }
  if (sampler.border > Colour::White) fault("a table of border colours is not modelled");
  return sampler;
}

} // namespace burin::emulator
