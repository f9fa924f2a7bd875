// The number formats that registers hold side by side: the elements of matrices, dot products and conversions.
#pragma once

#include "isa/table.h"

namespace burin::emulator {

/// The five from FP8 on are in the order of the scaled MFMAs' format field. The last two have no infinity or -0.
enum class Element : u8 { F64, F32, XF32, F16, BF16, I32, I16, I8, I4, FP8, BF8, FP6, BF6, FP4, FiniteFP8, FiniteBF8 };

unsigned widthOf(Element element);

/// A double holds the product of any two elements below f64, and any integer sum, exactly.
double valueOf(Element element, u64 bits, bool isSigned = true);
/// For the formats that results have. An integer wraps, or saturates under the clamp modifier.
u64 bitsOf(Element element, double value, bool clamp = false);
/// Stochastic rounding adds as many of the top random bits as the format lacks of an f32's fraction, and truncates.
u32 roundAtRandom(Element element, double value, u32 random);

/// A lane's elements lie one after another in the operand's registers.
u64 readElement(Wave& wave, const Operand& operand, unsigned lane, unsigned index, unsigned width);
void writeElement(Wave& wave, const Operand& operand, unsigned lane, unsigned index, unsigned width, u64 bits);
/// An addend may be a constant, which stands for each element.
double readAddend(Wave& wave, const Operand& operand, unsigned lane, unsigned index, Element element);

struct Fp8Pair {
  std::string name; ///< As "_fp8_bf8".
  Element first, second;
};
/// The formats that the two factors of an 8-bit product may have.
std::vector<Fp8Pair> fp8Pairs();

} // namespace burin::emulator
