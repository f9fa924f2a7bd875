// What images and typed buffers share: channels in consecutive registers, or under d16 in consecutive halves.
#pragma once

#include "isa/table.h"
#include "machine/image.h"

namespace burin::emulator {

/// Writes the channels in `mask`. No page is ever absent, so the status word of `tfe` keeps its value.
void deliverTexel(Wave& wave, const Operand& result, unsigned lane, const TexelFormat& format, Texel texel,
                  unsigned mask, bool d16);
/// The channels that `mask` leaves out are zero, or on gfx12 the first one given.
Texel collectTexel(Wave& wave, const Operand& data, unsigned lane, const TexelFormat& format, unsigned mask, bool d16);

/// A texel's column, row, layer or depth, and sample.
using Position = std::array<i64, 4>;

/// The operands of an image instruction: address registers, which need not be adjacent, then the image's descriptor.
class ImageAccess {
public:
  /// `data` is the source that is no address, if there is one.
  ImageAccess(Wave& wave, const Instruction& instruction, const Operand* data = nullptr);

  /// Reads one lane's addresses in turn.
  class Addresses {
  public:
    Addresses(const ImageAccess& access, unsigned lane) : access_(access), lane_(lane) {}
    u32 next(bool narrow);
    double nextReal(bool narrow);
    /// Each group of narrow values starts a register.
    void endGroup() { halves_ = alignUp(halves_, 2); }

  private:
    const ImageAccess& access_;
    unsigned lane_, halves_ = 0;
  };

  /// For each coordinate that the instruction's shape takes, its place in a Position.
  std::span<const u8> axes() const;
  /// Null outside the image. The level counts from the descriptor's first.
  u8* locate(Position position, u64 level, Access access) const;
  void deliver(unsigned lane, Texel texel, unsigned mask) const;

  Wave& wave;
  const Instruction& instruction;
  const Modifiers& modifiers;
  Shape shape;
  Image image;

private:
  unsigned addressRegister(unsigned index) const;

  std::vector<unsigned> registers_;
};

} // namespace burin::emulator
