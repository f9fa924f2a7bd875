// WMMA: D = A * B + C on matrices of 16 by 16, and the dot products of bfloats.
//
// Each row of 16 lanes holds its own copy of A, a matrix row to a lane, and of B, a column to a lane. It computes its
// share of D from that copy, so a copy that differs gives wrong values. EXEC is ignored.
#include "isa/table.h"

#include <algorithm>
#include <cmath>

namespace burin::emulator {
namespace {

using In = const Instruction&;
constexpr unsigned kSide = 16, kAddend = 2;

enum class Format : u8 { F32, F16, BF16, I32, IU8, IU4 };

constexpr unsigned widthOf(Format format) {
  return format == Format::IU4                             ? 4
         : format == Format::IU8                           ? 8
         : format == Format::F16 || format == Format::BF16 ? 16
                                                           : 32;
}

/// A double holds the product of any two elements, and any integer sum, exactly.
double valueOf(Format format, u32 bits, bool isSigned) {
  switch (format) {
  case Format::F32: return fromBits<float>(bits);
  case Format::F16: return fromHalfBits(bits);
  case Format::BF16: return fromBfloatBits(bits);
  default: return isSigned ? double(signExtend(bits, widthOf(format))) : bits;
  }
}

u32 bitsOf(Format format, double value, bool clamp) {
  switch (format) {
  case Format::F32: return toBits(float(value));
  case Format::F16: return toHalfBits(value);
  case Format::BF16: return toBfloatBits(float(value));
  default: return clamp ? std::clamp<i64>(i64(value), INT32_MIN, INT32_MAX) : i64(value);
  }
}

using Factor = std::array<std::array<double, kSide>, kMaxLanes>;

/// neg_lo says that integers are signed. Of floats it negates the even elements, as neg_hi does the odd ones.
template <Format F>
void readFactor(Wave& wave, In in, unsigned source, Factor& factor) {
  constexpr unsigned kWidth = widthOf(F);
  bool low = bit(in.modifiers.negateLow, source), high = bit(in.modifiers.negateHigh, source);
  for (unsigned k = 0; k < kSide; ++k) {
    const u32* lanes = wave.vector(in.sources[source].first + k * kWidth / 32);
    double sign = kWidth == 16 && (k % 2 ? high : low) ? -1 : 1;
    for (unsigned lane = 0; lane < wave.chip.waveSize; ++lane)
      factor[lane][k] = sign * valueOf(F, field(lanes[lane], k * kWidth % 32, kWidth), low);
  }
}

double readAddend(Wave& wave, In in, Format format, unsigned index, unsigned lane, unsigned shift) {
  const Operand& addend = in.sources[kAddend];
  double value = addend.real;
  if (addend.count)
    value = valueOf(format, field(wave.vector(addend.first + index)[lane], shift, widthOf(format)), true);
  else if (addend.kind != Operand::Kind::Real || format == Format::I32)
    value = valueOf(format, wave.read(addend), true);
  if (bit(in.modifiers.negateHigh, kAddend)) value = std::fabs(value);
  return bit(in.modifiers.negateLow, kAddend) ? -value : value;
}

/// Rows of D are dealt out to the rows of lanes in turn. A 16-bit element takes the half that op_sel names.
template <Format Result, Format Factors>
void multiply(Wave& wave, In in) {
  if (in.modifiers.clamp && Result != Format::I32) fault("clamp is not modelled for this instruction");
  Factor a, b;
  readFactor<Factors>(wave, in, 0, a);
  readFactor<Factors>(wave, in, 1, b);
  unsigned copies = wave.chip.waveSize / kSide,
           shift = widthOf(Result) == 16 && bit(in.modifiers.opSel, kAddend) ? 16 : 0;
  for (unsigned index = 0; index < kSide / copies; ++index)
    for (unsigned lane = 0; lane < wave.chip.waveSize; ++lane) {
      unsigned copy = lane / kSide, row = index * copies + copy;
      double sum = readAddend(wave, in, Result, index, lane, shift);
      for (unsigned k = 0; k < kSide; ++k) sum += a[copy * kSide + row][k] * b[lane][k];
      u32& to = wave.vector(in.destinations[0].first + index)[lane];
      to = (to & ~(lowBits(widthOf(Result)) << shift)) | bitsOf(Result, sum, in.modifiers.clamp) << shift;
    }
}

float bfloatDot(u32 a, u32 b, float c) {
  return float(double{fromBfloatBits(a)} * fromBfloatBits(b) +
               double{fromBfloatBits(a >> 16)} * fromBfloatBits(b >> 16) + c);
}

} // namespace

void addMatrices(Table& t) {
  using enum Format;
  auto add = [&](const std::string& name, Table::Execute execute) {
    t.add("v_wmma_" + name, Unit::Valu, 1, execute, MatrixProduct);
  };
  add("f32_16x16x16_f16", multiply<F32, F16>);
  add("f32_16x16x16_bf16", multiply<F32, BF16>);
  add("f16_16x16x16_f16", multiply<F16, F16>);
  add("bf16_16x16x16_bf16", multiply<BF16, BF16>);
  add("i32_16x16x16_iu8", multiply<I32, IU8>);
  add("i32_16x16x16_iu4", multiply<I32, IU4>);
  t.pure("v_dot2_f32_bf16", bfloatDot);
  t.pure("v_dot2_bf16_bf16", [](u32 a, u32 b, u16 c) { return toBfloatBits(bfloatDot(a, b, fromBfloatBits(c))); });
}

} // namespace burin::emulator
