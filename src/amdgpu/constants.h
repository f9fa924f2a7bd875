// Constants as operands.
#pragma once

#include "amdgpu/machine.h"

#include <optional>

namespace burin::amdgpu {

/// What a source field holds for a constant. From kInlineZero the integers count up to kInlineMax, from kInlineMinusOne
/// down to kInlineMin, and from kInlineFirstFloat come kInlineFloats.
inline constexpr unsigned kInlineZero = 128, kInlineMinusOne = 193, kInlineFirstFloat = 240, kLiteralCode = 255;
inline constexpr int kInlineMin = -16, kInlineMax = 64;

struct InlineFloat {
  std::string_view text;
  uint16_t half;
  uint32_t single;
  uint64_t wide;
};
inline constexpr InlineFloat kInlineFloats[] = {
    {"0.5", 0x3800, 0x3f000000, 0x3fe0000000000000},        {"-0.5", 0xb800, 0xbf000000, 0xbfe0000000000000},
    {"1.0", 0x3c00, 0x3f800000, 0x3ff0000000000000},        {"-1.0", 0xbc00, 0xbf800000, 0xbff0000000000000},
    {"2.0", 0x4000, 0x40000000, 0x4000000000000000},        {"-2.0", 0xc000, 0xc0000000, 0xc000000000000000},
    {"4.0", 0x4400, 0x40800000, 0x4010000000000000},        {"-4.0", 0xc400, 0xc0800000, 0xc010000000000000},
    {"0.15915494", 0x3118, 0x3e22f983, 0x3fc45f306dc9c882},
};
/// The last of them, 1 / (2 pi).
inline constexpr unsigned kInlineInverseTwoPi = kInlineFirstFloat + std::size(kInlineFloats) - 1;

/// `value` lies between kInlineMin and kInlineMax.
constexpr Operand inlineInteger(int value, uint8_t size = 1) {
  return {value >= 0 ? kInlineZero + value : kInlineMinusOne + (-1 - value), Operand::Kind::Inline, size};
}

/// The inline constant, or else the literal, that a source of this type reads as `bits` (cut to its width). A packed
/// source is taken to read each half from its own place. Only 64-bit and wider types can fail.
std::optional<Operand> constantOperand(uint64_t bits, OperandType type);
/// Any 32 bits.
inline Operand constant32(uint32_t bits) { return *constantOperand(bits, OperandType::B32); }

/// What a source of this type reads from a constant operand, before modifiers.
uint64_t constantBits(const Operand& constant, OperandType type);

} // namespace burin::amdgpu
