// WMMA: D = A * B + C, where D is 16 by 16. A lane holds part of one row of A and of one column of B. EXEC is ignored.
//
// On gfx11 each row of 16 lanes has a whole copy of A and B, and computes its share of D from that copy, so a copy that
// differs gives wrong values. On gfx12 the rows of lanes share A and B out.
#include "isa/elements.h"

#include <algorithm>
#include <cmath>

namespace burin::emulator {
namespace {

using In = const Instruction&;
using enum Element;
constexpr unsigned kSide = 16, kAddend = 2, kDeepest = 64;

struct Product {
  Element result, first, second;
  unsigned depth = 16;
  bool isSparse = false; ///< A holds two of each four elements, and a third source says which.
};

/// By lane, then depth. On gfx12 the first 16 stand for all.
using Factor = std::array<std::array<double, kDeepest>, kMaxLanes>;

/// Of four rows of lanes, the middle two hold each other's parts of a matrix.
unsigned partOf(unsigned laneRow, unsigned parts) { return parts == 4 ? laneRow % 2 * 2 + laneRow / 2 : laneRow; }

/// neg_lo says that integers are signed. Of floats it negates the even elements, as neg_hi does the odd ones.
void readFactor(Wave& wave, In in, const Product& product, unsigned source, Factor& factor) {
  Element element = source ? product.second : product.first;
  bool compressed = product.isSparse && source == 0, shares = wave.chip.isGfx12();
  bool low = bit(in.modifiers.negateLow, source), high = bit(in.modifiers.negateHigh, source);
  unsigned width = widthOf(element), held = in.sources[source].count * 32 / width;
  unsigned share = held << compressed, parts = product.depth / share;
  for (unsigned lane = 0; lane < (shares ? kSide * parts : wave.chip.waveSize); ++lane) {
    double* line = shares ? &factor[lane % kSide][size_t{partOf(lane / kSide, parts)} * share] : factor[lane].data();
    std::fill_n(line, share, 0);
    u64 positions = compressed ? wave.read(in.sources[2], lane) >> in.modifiers.abid * 2 * held % 32 : 0;
    for (unsigned i = 0; i < held; ++i) {
      double sign = width == 16 && (i % 2 ? high : low) ? -1 : 1;
      double value = sign * valueOf(element, readElement(wave, in.sources[source], lane, i, width), low);
      if (compressed)
        line[i / 2 * 4 + field(positions, 2 * i, 2)] += value;
      else
        line[i] = value;
    }
  }
}

void multiply(Wave& wave, In in, Product product) {
  bool shares = wave.chip.isGfx12();
  unsigned laneRows = wave.chip.waveSize / kSide, results = kSide / laneRows, width = widthOf(product.result);
  Factor a, b;
  readFactor(wave, in, product, 0, a);
  readFactor(wave, in, product, 1, b);
  for (unsigned index = 0; index < results; ++index) {
    // gfx11 gives a 16-bit element the half of a register that op_sel names.
    unsigned place = width == 16 && !shares ? 2 * index + bit(in.modifiers.opSel, kAddend) : index;
    for (unsigned lane = 0; lane < wave.chip.waveSize; ++lane) {
      unsigned own = lane / kSide, row = shares ? partOf(own, laneRows) * results + index : index * laneRows + own;
      double sum = readAddend(wave, in.addend(), lane, place, product.result);
      if (bit(in.modifiers.negateHigh, kAddend)) sum = std::fabs(sum);
      if (bit(in.modifiers.negateLow, kAddend)) sum = -sum;
      unsigned copy = shares ? 0 : kSide * own;
      for (unsigned k = 0; k < product.depth; ++k) sum += a[copy + row][k] * b[copy + lane % kSide][k];
      writeElement(wave, in.destinations[0], lane, place, width, bitsOf(product.result, sum, in.modifiers.clamp));
    }
  }
}

/// The dense form, and the sparse one of twice the depth.
void addBothForms(Table& t, const std::string& result, const std::string& factors, Product product) {
  for (const char* stem : {"v_wmma_", "v_swmmac_"}) {
    auto execute = [=](Wave& wave, In in) { multiply(wave, in, product); };
    std::string name = stem + result + "_16x16x" + std::to_string(product.depth);
    t.add(name + factors, {Unit::Valu, 1, execute, MatrixProduct | (product.isSparse ? u32{Accumulates} : 0)});
    product.depth *= 2, product.isSparse = true;
  }
}

} // namespace

void addWmma(Table& t) {
  addBothForms(t, "f32", "_f16", {F32, F16, F16});
  addBothForms(t, "f32", "_bf16", {F32, BF16, BF16});
  addBothForms(t, "f16", "_f16", {F16, F16, F16});
  addBothForms(t, "bf16", "_bf16", {BF16, BF16, BF16});
  addBothForms(t, "i32", "_iu8", {I32, I8, I8});
  for (unsigned depth : {16, 32}) addBothForms(t, "i32", "_iu4", {I32, I4, I4, depth});
  for (const Fp8Pair& pair : fp8Pairs()) addBothForms(t, "f32", pair.name, {F32, pair.first, pair.second});
}

} // namespace burin::emulator
