#include "isa/texels.h"

#include "isa/elements.h"

#include <algorithm>

namespace burin::emulator {

void deliverTexel(Wave& wave, const Operand& result, unsigned lane, const TexelFormat& format, Texel texel,
                  unsigned mask, bool d16) {
  unsigned slot = 0;
  for (unsigned channel : SetBits{mask})
    writeElement(wave, result, lane, slot++, d16 ? 16 : 32, d16 ? format.narrow(texel[channel]) : texel[channel]);
  // With error correction on, a load writes whole registers.
  if (d16 && slot % 2 && wave.chip.mayCorrectErrors) writeElement(wave, result, lane, slot, 16, 0);
}

Texel collectTexel(Wave& wave, const Operand& data, unsigned lane, const TexelFormat& format, unsigned mask, bool d16) {
  Texel texel{};
  for (unsigned slot = 0; unsigned channel : SetBits{mask}) {
    u32 value = readElement(wave, data, lane, slot, d16 ? 16 : 32);
    texel[channel] = d16 ? format.widen(value) : value;
    if (slot++ == 0 && wave.chip.isGfx12()) texel.fill(u32{texel[channel]});
  }
  return texel;
}

ImageAccess::ImageAccess(Wave& wave, const Instruction& instruction, const Operand* data)
    : wave(wave), instruction(instruction), modifiers(instruction.modifiers), shape(Shape(modifiers.shape)),
      image(Image::decode(
          &wave.scalars[std::ranges::find(instruction.sources, Operand::Kind::Scalar, &Operand::kind)->first],
          wave.chip.family)) {
  if (wave.chip.isGfx9()) {
    // The instruction says only whether there are layers.
    shape = image.shape;
    bool hasLayers = shape >= Shape::Cube && shape != Shape::Multisampled;
    if (hasLayers != bool(modifiers.shape)) fault("da does not match the image's type");
  }
  for (const Operand& source : instruction.sources)
    if (source.kind == Operand::Kind::Vector && &source != data)
      for (unsigned i = 0; i < source.count; ++i) registers_.push_back(source.first + i);
}

unsigned ImageAccess::addressRegister(unsigned index) const {
  if (index < registers_.size()) return registers_[index];
  if (!wave.chip.isGfx9()) fault("it has too few address registers");
  // gfx9's encoding names only the first.
  wave.checkAccess(registers_[0] + index, "reads");
  return registers_[0] + index;
}

u32 ImageAccess::Addresses::next(bool narrow) {
  u32 word = access_.wave.vector(access_.addressRegister(halves_ / 2))[lane_];
  u32 value = narrow ? field(word, halves_ % 2 * 16, 16) : word;
  halves_ += narrow ? 1 : 2;
  return value;
}

double ImageAccess::Addresses::nextReal(bool narrow) {
  return narrow ? fromHalfBits(next(true)) : fromBits<float>(next(false));
}

std::span<const u8> ImageAccess::axes() const {
  static const std::vector<u8> kAxes[] = {{0},    {0, 1},    {0, 1, 2}, {0, 1, 2},
                                          {0, 2}, {0, 1, 2}, {0, 1, 3}, {0, 1, 2, 3}};
  return kAxes[unsigned(shape)];
}

u8* ImageAccess::locate(Position position, u64 level, Access access) const {
  level += image.firstLevel;
  if (level >= image.levels || u64(position[3]) >= image.samples) return nullptr;
  std::array<u32, 3> size = image.sizeAt(level);
  u64 index = 0;
  for (unsigned axis = 3; axis-- > 0;) {
    if (u64(position[axis]) >= size[axis]) return nullptr;
    index = index * size[axis] + position[axis];
  }
  unsigned bytes = image.format->bytes();
  u64 address = image.address + image.startOf(level) + (index * image.samples + position[3]) * bytes;
  wave.noteTouch(Touch::Segment::Global, 0, bytes, address);
  return wave.memory.access(address, bytes, access);
}

void ImageAccess::deliver(unsigned lane, Texel texel, unsigned mask) const {
  deliverTexel(wave, instruction.destinations[0], lane, *image.format, texel, mask, modifiers.d16);
}

} // namespace burin::emulator
