// Image and sampler descriptors, laid out as the chips and ROCm's device libraries read them.
#pragma once

#include "machine/texel_format.h"

namespace burin::emulator {

/// In the order of an instruction's `dim` and of a descriptor's type.
enum class Shape : u8 { Line, Plane, Volume, Cube, Lines, Planes, Multisampled, MultisampledPlanes };

/// Texels are packed with no tiling and no padding: samples, then rows, then layers, then levels.
struct Image {
  u64 address;
  const TexelFormat* format;
  Shape shape;
  std::array<u32, 3> size; ///< The last is the depth, or the number of layers or faces.
  u32 levels = 1, samples = 1;
  u32 firstLevel = 0; ///< The one that instructions call 0.
  u32 selectors = format ? format->plainSelectors() : 0;

  std::array<u32, 3> sizeAt(unsigned level) const;
  /// Where a level starts, in bytes.
  u64 startOf(unsigned level) const;
  u64 bytes() const { return startOf(levels); }

  /// The hardware's eight words, then the data type, channel order and width for the device libraries.
  std::array<u32, 12> encode(Family family) const;
  static Image decode(const u32* words, Family family);
};

struct Sampler {
  enum class Edge : u8 { Repeat = 0, Mirror = 1, Clamp = 2, MirrorThenClamp = 3, Border = 6, MirrorThenBorder = 7 };
  enum class Levels : u8 { First, Nearest, Blended };
  enum class Colour : u8 { Transparent, Black, White };
  std::array<Edge, 3> edges;
  bool normalized, linear;
  bool linearWhenMinifying = linear;
  Levels levels = Levels::First;
  u8 comparison = 0; ///< A bit for each outcome that passes: the reference is less, equal or greater.
  Colour border = Colour::Transparent;
  double leastLod = 0, mostLod = 15, bias = 0;

  std::array<u32, 4> encode() const;
  static Sampler decode(const u32* words);
};

} // namespace burin::emulator
