// WMMA: D = A * B + C, where D is 16 by 16. A lane holds part of one row of A and of one column of B. EXEC is ignored.
//
// On gfx11 each row of 16 lanes has a whole copy of A and B, and computes its share of D from that copy, so a copy that
// differs gives wrong values. On gfx12 the rows of lanes share A and B out.
#include "isa/elements.h"

#include <cmath>

namespace burin::emulator {
namespace {

using In = const Instruction&;
using enum Element;
constexpr unsigned kSide = 16, kAddend = 2, kDeepest = 32;

struct Product {
  Element result, first, second;
  unsigned depth = 16;
};

using Factor = std::array<std::array<double, kDeepest>, kMaxLanes>;

/// neg_lo says that integers are signed. Of floats it negates the even elements, as neg_hi does the odd ones.
void readFactor(Wave& wave, In in, unsigned source, Element element, unsigned count, Factor& factor) {
  unsigned width = widthOf(element);
  bool low = bit(in.modifiers.negateLow, source), high = bit(in.modifiers.negateHigh, source);
  for (unsigned k = 0; k < count; ++k) {
    double sign = width == 16 && (k % 2 ? high : low) ? -1 : 1;
    for (unsigned lane = 0; lane < wave.chip.waveSize; ++lane)
      factor[lane][k] = sign * valueOf(element, readElement(wave, in.sources[source], lane, k, width), low);
  }
}

void multiply(Wave& wave, In in, Product product) {
  bool shares = wave.chip.isGfx12();
  unsigned laneRows = wave.chip.waveSize / kSide, results = kSide / laneRows, width = widthOf(product.result);
  unsigned held = std::min(product.depth, in.sources[0].count * 32 / widthOf(product.first));
  Factor a, b;
  readFactor(wave, in, 0, product.first, held, a);
  readFactor(wave, in, 1, product.second, held, b);
  for (unsigned index = 0; index < results; ++index) {
    // gfx11 gives a 16-bit element the half of a register that op_sel names.
    unsigned place = width == 16 && !shares ? 2 * index + bit(in.modifiers.opSel, kAddend) : index;
    for (unsigned lane = 0; lane < wave.chip.waveSize; ++lane) {
      unsigned own = lane / kSide, row = shares ? own % 2 * 8 + own / 2 * 4 + index : index * laneRows + own;
      double sum = readAddend(wave, in.addend(), lane, place, product.result);
      if (bit(in.modifiers.negateHigh, kAddend)) sum = std::fabs(sum);
      if (bit(in.modifiers.negateLow, kAddend)) sum = -sum;
      for (unsigned part = 0; part < product.depth / held; ++part) {
        unsigned start = kSide * (shares ? part : own);
        for (unsigned k = 0; k < held; ++k) sum += a[start + row][k] * b[start + lane % kSide][k];
      }
      writeElement(wave, in.destinations[0], lane, place, width, bitsOf(product.result, sum, in.modifiers.clamp));
    }
  }
}

} // namespace

void addWmma(Table& t) {
  auto add = [&](const std::string& name, Product product) {
    t.add("v_wmma_" + name, {Unit::Valu, 1, [=](Wave& wave, In in) { multiply(wave, in, product); }, MatrixProduct});
  };
  add("f32_16x16x16_f16", {F32, F16, F16});
  add("f32_16x16x16_bf16", {F32, BF16, BF16});
  add("f16_16x16x16_f16", {F16, F16, F16});
  add("bf16_16x16x16_bf16", {BF16, BF16, BF16});
  add("i32_16x16x16_iu8", {I32, I8, I8});
  add("i32_16x16x16_iu4", {I32, I4, I4});
  add("i32_16x16x32_iu4", {I32, I4, I4, 32});
  for (const Fp8Pair& pair : fp8Pairs()) add("f32_16x16x16" + pair.name, {F32, pair.first, pair.second});
}

} // namespace burin::emulator
