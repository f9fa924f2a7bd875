// Image and sampler descriptors, laid out as the hardware and ROCm's device libraries read them.
#pragma once

#include "machine/basics.h"

#include <array>

namespace burin::emulator {

struct TexelFormat {
  enum class Kind : u8 { Float, Unsigned, Signed };
  u8 code; ///< The descriptor's FORMAT field.
  Kind kind;
  unsigned channels, channelBytes;
  u8 hsaType; ///< The channel type, as the device libraries number it.
  unsigned bytes() const { return channels * channelBytes; }
};

/// Null if the format is not modelled.
const TexelFormat* findTexelFormat(TexelFormat::Kind kind, unsigned channels, unsigned channelBytes);

/// Texels are packed with no tiling and no padding.
struct Image {
  u64 address;
  const TexelFormat* format;
  unsigned dimensions;
  std::array<u32, 3> size;

  /// The hardware's eight words, then the data type, channel order and width for the device libraries.
  std::array<u32, 12> encode() const;
  static Image decode(const u32* words);
};

struct Sampler {
  enum class Edge : u8 { Repeat = 0, Mirror = 1, Clamp = 2, Border = 6 };
  std::array<Edge, 3> edges;
  bool normalized, linear;

  std::array<u32, 4> encode() const;
  static Sampler decode(const u32* words);
};

} // namespace burin::emulator
