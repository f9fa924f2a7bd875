#include "amdgpu/constants.h"

namespace burin::amdgpu {
namespace {

unsigned widthOf(OperandType type) { return isHalf(type) ? 16 : 32 * dwords(type); }

uint64_t floatBits(const InlineFloat& value, OperandType type) {
  if (type == OperandType::F16 || type == OperandType::F16x2) return value.half;
  return dwords(type) == 2 ? value.wide : value.single;
}

} // namespace

std::optional<Operand> constantOperand(uint64_t bits, OperandType type) {
  const unsigned width = widthOf(type);
  if (width == 0 || width > 64) return std::nullopt;
  const uint8_t size = dwords(type);
  bits &= lowMask(width);
  const int64_t value = signExtend(bits, width);
  if (value >= kInlineMin && value <= kInlineMax) return inlineInteger(value, size);
  for (unsigned i = 0; i < std::size(kInlineFloats); ++i)
    if (floatBits(kInlineFloats[i], type) == bits) return Operand{kInlineFirstFloat + i, Operand::Kind::Inline, size};

  if (type == OperandType::F64) { // a literal is the high half of a double
    if (static_cast<uint32_t>(bits) != 0) return std::nullopt;
    bits >>= 32;
  } else if (width == 64 && bits > INT32_MAX) { // instructions differ in how they extend a literal
    return std::nullopt;
  }
  return Operand{static_cast<uint32_t>(bits), Operand::Kind::Literal, size};
}

uint64_t constantBits(const Operand& constant, OperandType type) {
  const uint64_t mask = lowMask(widthOf(type));
  if (constant.isLiteral()) return type == OperandType::F64 ? uint64_t{constant.id} << 32 : constant.id & mask;
  if (constant.id >= kInlineFirstFloat) return floatBits(kInlineFloats[constant.id - kInlineFirstFloat], type) & mask;
  if (constant.id >= kInlineMinusOne) return (-1 - int64_t{constant.id - kInlineMinusOne}) & mask;
  return constant.id - kInlineZero;
}

} // namespace burin::amdgpu
