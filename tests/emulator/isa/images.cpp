// Image loads, stores and samples, on images with one level.
#include "isa/table.h"
#include "machine/image.h"

#include <algorithm>
#include <cmath>

namespace burin::emulator {
namespace {

using In = const Instruction&;
using Texel = std::array<u32, 4>;
using Position = std::array<i64, 3>;

/// The operands after the data: address registers, which need not be adjacent, then one or two descriptors.
class ImageOperands {
public:
  ImageOperands(Wave& wave, In in, size_t firstAddress) : wave_(wave), modifiers_(in.modifiers) {
    const Operand* operand = &in.sources[firstAddress];
    for (; operand->kind == Operand::Kind::Vector; ++operand)
      for (unsigned i = 0; i < operand->count; ++i) addresses_.push_back(operand->first + i);
    image = Image::decode(&wave.scalars[operand->first]);
  }

  u32 address(unsigned index, unsigned lane) const {
    if (!modifiers_.a16) return wave_.vector(addresses_.at(index))[lane];
    return field(wave_.vector(addresses_.at(index / 2))[lane], index % 2 * 16, 16);
  }

  unsigned dimensions() const { return modifiers_.dimensions; }

  Position integerPosition(unsigned lane) const {
    Position position{};
    for (unsigned axis = 0; axis < dimensions(); ++axis) position[axis] = address(axis, lane);
    return position;
  }

  /// Null outside the image.
  u8* locate(Position position, Access access) const {
    u64 index = 0;
    for (unsigned axis = 3; axis-- > 0;) {
      if (u64(position[axis]) >= image.size[axis]) return nullptr;
      index = index * image.size[axis] + position[axis];
    }
    return wave_.memory.access(image.address + index * image.format->bytes(), image.format->bytes(), access);
  }

  Texel fetch(Position position) const {
    Texel texel{};
    if (image.format->channels < 4) texel[3] = isFloat() ? toBits(1.0F) : 1;
    const u8* from = locate(position, Access::Load);
    for (unsigned channel = 0, bytes = image.format->channelBytes; from && channel < image.format->channels;
         ++channel) {
      std::memcpy(&texel[channel], from + channel * bytes, bytes);
      if (image.format->kind == TexelFormat::Kind::Signed) texel[channel] = signExtend(texel[channel], 8 * bytes);
    }
    return texel;
  }

  /// Integers saturate.
  void put(Position position, Texel texel) const {
    u8* to = locate(position, Access::Store);
    for (unsigned channel = 0, bytes = image.format->channelBytes; to && channel < image.format->channels; ++channel) {
      i64 most = i64(lowBits(8 * bytes));
      i64 value = image.format->kind == TexelFormat::Kind::Signed
                      ? std::clamp<i64>(i32(texel[channel]), ~(most / 2), most / 2)
                      : std::min<i64>(texel[channel], most);
      std::memcpy(to + channel * bytes, &value, bytes);
    }
  }

  bool isFloat() const { return image.format->kind == TexelFormat::Kind::Float; }

  /// The channels in dmask go to consecutive registers, or with d16 to consecutive halves.
  void deliver(const Operand& result, unsigned lane, Texel texel) const {
    for (unsigned slot = 0; unsigned channel : SetBits{u64(modifiers_.dmask)}) {
      u32& to = wave_.vector(result.first + (modifiers_.d16 ? slot / 2 : slot))[lane];
      u32 value = texel[channel];
      if (modifiers_.d16) value = isFloat() ? toHalfBits(fromBits<float>(value)) : u16(value);
      to = modifiers_.d16 && slot % 2 ? to | value << 16 : value;
      ++slot;
    }
  }

  /// The channels that dmask leaves out are zero, or on gfx12 the first one given.
  Texel collect(const Operand& data, unsigned lane) const {
    Texel texel{};
    for (unsigned slot = 0; unsigned channel : SetBits{u64(modifiers_.dmask)}) {
      u32 value = wave_.vector(data.first + (modifiers_.d16 ? slot / 2 : slot))[lane];
      if (modifiers_.d16) value = field(value, slot % 2 * 16, 16);
      texel[channel] = modifiers_.d16 && isFloat() ? toBits(float(fromHalfBits(value))) : value;
      if (slot++ == 0 && wave_.chip.isGfx12()) texel.fill(texel[channel]);
    }
    return texel;
  }

  Image image{};

private:
  Wave& wave_;
  const Modifiers& modifiers_;
  std::vector<unsigned> addresses_;
};

void load(Wave& wave, In in) {
  if (!wave.exec()) return;
  ImageOperands operands(wave, in, 0);
  for (unsigned lane : wave.activeLanes())
    operands.deliver(in.destinations[0], lane, operands.fetch(operands.integerPosition(lane)));
}

void store(Wave& wave, In in) {
  if (!wave.exec()) return;
  ImageOperands operands(wave, in, 1);
  for (unsigned lane : wave.activeLanes())
    operands.put(operands.integerPosition(lane), operands.collect(in.sources[0], lane));
}

void describe(Wave& wave, In in) {
  if (!wave.exec()) return;
  ImageOperands operands(wave, in, 0);
  auto [width, height, depth] = operands.image.size;
  for (unsigned lane : wave.activeLanes()) operands.deliver(in.destinations[0], lane, {width, height, depth, 1});
}

i64 wrap(i64 index, i64 size, Sampler::Edge edge) {
  i64 inTwoPeriods = (index % (2 * size) + 2 * size) % (2 * size);
  switch (edge) {
  case Sampler::Edge::Repeat: return inTwoPeriods % size;
  case Sampler::Edge::Mirror: return inTwoPeriods < size ? inTwoPeriods : 2 * size - 1 - inTwoPeriods;
  case Sampler::Edge::Clamp: return std::clamp<i64>(index, 0, size - 1);
  default: return index;
  }
}

Texel filter(const ImageOperands& operands, const Sampler& sampler, std::array<double, 3> point) {
  auto corner = [&](unsigned which) {
    Position position{};
    for (unsigned axis = 0; axis < operands.dimensions(); ++axis)
      position[axis] =
          wrap(i64(std::floor(point[axis])) + bit(which, axis), operands.image.size[axis], sampler.edges[axis]);
    return operands.fetch(position);
  };
  if (!sampler.linear || !operands.isFloat()) return corner(0);
  for (double& coordinate : point) coordinate -= 0.5;
  std::array<double, 4> sum{};
  for (unsigned which = 0; which < 1U << operands.dimensions(); ++which) {
    double weight = 1;
    for (unsigned axis = 0; axis < operands.dimensions(); ++axis) {
      double beyond = point[axis] - std::floor(point[axis]);
      weight *= bit(which, axis) ? beyond : 1 - beyond;
    }
    Texel texel = corner(which);
    for (unsigned channel = 0; channel < 4; ++channel) sum[channel] += weight * fromBits<float>(texel[channel]);
  }
  Texel blended;
  std::ranges::transform(sum, blended.begin(), [](double value) { return u32(toBits(float(value))); });
  return blended;
}

void sample(Wave& wave, In in) {
  if (!wave.exec()) return;
  ImageOperands operands(wave, in, 0);
  Sampler sampler = Sampler::decode(&wave.scalars[in.sources.back().first]);
  for (unsigned lane : wave.activeLanes()) {
    std::array<double, 3> point{};
    for (unsigned axis = 0; axis < operands.dimensions(); ++axis) {
      u32 bits = operands.address(axis, lane);
      double texels = in.modifiers.a16 ? fromHalfBits(bits) : fromBits<float>(bits);
      if (sampler.normalized && !in.modifiers.unorm) texels *= operands.image.size[axis];
      // The hardware rounds to 8 fraction bits, which the device libraries count on.
      point[axis] = std::isnan(texels) ? 0 : std::round(std::clamp(texels, -0x1p31, 0x1p31) * 256) / 256;
    }
    operands.deliver(in.destinations[0], lane, filter(operands, sampler, point));
  }
}

} // namespace

void addImages(Table& t) {
  t.add("image_load", Unit::VectorMemory, 1, load);
  t.add("image_store", Unit::VectorMemory, 0, store);
  t.add("image_get_resinfo", Unit::VectorMemory, 1, describe);
  for (const char* name : {"image_sample", "image_sample_lz", "image_sample_l"}) t.add(name, Unit::Sampler, 1, sample);
}

} // namespace burin::emulator
