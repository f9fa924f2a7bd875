// MFMA: D = A * B + C, on one block of square results or several. EXEC is ignored.
//
// The lanes run over a side, then over the blocks, then over the parts of the depth. A lane holds part of one row of A
// and of one column of B.
#include "isa/elements.h"
#include "machine/encodings.h"

#include <cmath>

namespace burin::emulator {
namespace {

using In = const Instruction&;
using enum Element;

struct Product {
  enum class Form : u8 {
    Dense,
    Sparse,    ///< A holds two of each four elements, and a third source says which.
    AnyFormat, ///< cbsz and blgp name the factors' formats.
    Scaled     ///< The same, and two more sources scale each 32 elements of the depth.
  };
  Element result, first, second;
  unsigned side, depth, blocks = 1;
  Form form = Form::Dense;

  unsigned parts() const { return kMaxLanes / side / blocks; }
};
using enum Product::Form;

/// By block, then row or column, then depth.
using Factor = std::vector<double>;

/// The lane whose B this one takes, under the pattern that blgp names.
unsigned patternedLane(unsigned pattern, unsigned lane) {
  if (pattern >= 4) return (pattern - 4) * 16 + lane % 16;
  return pattern == 3 ? (lane + 16) % kMaxLanes : pattern ? (pattern - 1) * 32 + lane % 32 : lane;
}

/// The lane whose A this one takes: of each 2^cbsz blocks, the one numbered abid serves all.
unsigned broadcastLane(const Modifiers& modifiers, unsigned side, unsigned lane) {
  unsigned span = side << modifiers.cbsz;
  return (lane / span * span + modifiers.abid * side % span + lane % side) % kMaxLanes;
}

double scaleOf(Wave& wave, In in, unsigned source, unsigned lane) {
  unsigned byte = bit(in.modifiers.opSel, source) + 2 * bit(in.modifiers.opSelHigh, source);
  u64 exponent = field(wave.read(in.sources[3 + source], lane), 8 * byte, 8);
  return exponent == 0xff ? NAN : std::ldexp(1.0, int(exponent) - 127);
}

bool keepsNoDenormals(const Product& product, const Chip& chip) {
  return chip.olderMatrixUnit && (product.first == F16 || product.first == BF16);
}

double flushed(double value, Element element) {
  return std::fabs(value) < (element == F16 ? 0x1p-14 : 0x1p-126) ? std::copysign(0.0, value) : value;
}

Factor readFactor(Wave& wave, In in, const Product& product, unsigned source) {
  const Modifiers& modifiers = in.modifiers;
  Element element = source ? product.second : product.first;
  if (product.form >= AnyFormat) element = Element(unsigned(FP8) + (source ? modifiers.blgp : modifiers.cbsz));
  if (product.form >= AnyFormat && element > FP4) fault("it names no format");
  bool compressed = product.form == Sparse && source == 0;
  unsigned width = widthOf(element), lines = product.side * product.blocks, share = product.depth / product.parts();
  unsigned held = compressed ? share / 2 : share;
  // A lane's 32 bytes are two runs, half of the depth apart.
  unsigned run = held * width == 256 ? share / 2 : share;
  double sign = bit(modifiers.negateLow, source) ? -1 : 1;
  Factor factor(size_t{lines} * product.depth);
  for (unsigned lane = 0; lane < kMaxLanes; ++lane) {
    unsigned from = lane, line = lane % lines;
    if (product.form == Dense)
      from = source ? patternedLane(modifiers.blgp, lane) : broadcastLane(modifiers, product.side, lane);
    u64 positions =
        compressed ? wave.read(in.sources[2], lane) >> (modifiers.cbsz ? 0 : modifiers.abid * 2 * held % 32) : 0;
    for (unsigned i = 0; i < held; ++i) {
      unsigned place = compressed ? i / 2 * 4 + field(positions, 2 * i, 2) : i;
      unsigned k = (place / run * product.parts() + lane / lines) * run + place % run;
      double value = sign * valueOf(element, readElement(wave, in.sources[source], from, i, width));
      if (keepsNoDenormals(product, wave.chip)) value = flushed(value, element);
      if (product.form == Scaled) value *= scaleOf(wave, in, source, k / 32 * lines + line);
      factor[line * product.depth + k] += value;
    }
  }
  return factor;
}

struct Place {
  unsigned block, row;
};

/// Where a lane's result lies in D. Its column is the lane's place along the side.
Place placeOf(const Product& product, unsigned lane, unsigned index) {
  if (product.result == F64)
    return product.side == 4 ? Place{lane / 4 % 4, lane / 16} : Place{0, 4 * index + lane / 16};
  // The rows of all blocks are dealt out in fours.
  unsigned row = (index / 4 * (kMaxLanes / product.side) + lane / product.side) * 4 + index % 4;
  return {row / product.side, row % product.side};
}

void multiply(Wave& wave, In in, const Product& product) {
  if (!wave.llcErrata && productOverlaps(in, wave.chip)) fault("its destination overlaps a source");
  if (product.result == F64 && (in.modifiers.blgp || in.modifiers.cbsz || in.modifiers.abid))
    fault("an MFMA of doubles cannot broadcast or permute its factors");
  bool flushes = keepsNoDenormals(product, wave.chip);
  Factor a = readFactor(wave, in, product, 0), b = readFactor(wave, in, product, 1);
  unsigned results = product.side * product.side * product.blocks / kMaxLanes;
  std::vector<double> sums(results);
  for (unsigned lane = 0; lane < kMaxLanes; ++lane) {
    for (unsigned index = 0; index < results; ++index) {
      auto [block, row] = placeOf(product, lane, index);
      const double* left = &a[size_t{block * product.side + row} * product.depth];
      const double* right = &b[size_t{block * product.side + lane % product.side} * product.depth];
      double sum = readAddend(wave, in.addend(), lane, index, product.result);
      if (bit(in.modifiers.negateLow, 2)) sum = -sum;
      if (flushes) sum = flushed(sum, F32);
      for (unsigned k = 0; k < product.depth; ++k) sum += left[k] * right[k];
      sums[index] = flushes ? flushed(sum, F32) : sum;
    }
    for (unsigned index = 0; index < results; ++index)
      writeElement(wave, in.destinations[0], lane, index, widthOf(product.result), bitsOf(product.result, sums[index]));
  }
}

/// The name up to the depth.
std::string stemOf(const Product& product) {
  std::string side = std::to_string(product.side);
  std::string name = product.form == Sparse ? "v_smfmac" : product.form == Scaled ? "v_mfma_scale" : "v_mfma";
  name += product.result == F64 ? "_f64_" : product.result == F32 ? "_f32_" : "_i32_";
  return name + side + "x" + side + "x" + std::to_string(product.depth);
}

Opcode opcodeOf(const Product& product) {
  Opcode opcode{Unit::Valu, 1, [=](Wave& wave, In in) { multiply(wave, in, product); }, MatrixProduct};
  if (product.form == Sparse) opcode.flags |= Accumulates;
  if (product.first == F32) opcode.flags |= SingleMatrix;
  if (product.first == F64) opcode.flags |= DoubleMatrix;
  opcode.passes = product.side / 2;
  return opcode;
}

void add(Table& t, const std::string& factors, Product product) {
  Opcode opcode = opcodeOf(product);
  if (product.blocks == 1 && !opcode.has(SingleMatrix | DoubleMatrix)) opcode.passes /= 2;
  std::string blocks = product.blocks > 1 ? "_" + std::to_string(product.blocks) + "b" : "";
  t.add(stemOf(product) + blocks + factors, opcode);
}

/// The same work as 16 by 16 and as 32 by 32.
void addBothSides(Table& t, const std::string& factors, Product small) {
  Product large = small;
  large.side = 32, large.depth = small.depth / 2;
  add(t, factors, small);
  add(t, factors, large);
}

struct Kind {
  const char* name;
  Element result, factors;
  unsigned blockDepth;            ///< Of the forms with several blocks.
  std::array<unsigned, 2> depths; ///< Of the 16 by 16 forms with one block; gfx950 adds the second.
  unsigned sparseDepth;           ///< gfx950 adds twice this.
};
constexpr Kind kKinds[] = {
    {"_f32", F32, F32, 1, {4}, 0},         {"_xf32", F32, XF32, 0, {8}, 0},   {"_f16", F32, F16, 4, {16, 32}, 32},
    {"_bf16", F32, BF16, 4, {16, 32}, 32}, {"_i8", I32, I8, 4, {32, 64}, 64},
};

/// gfx90a's names do not count the blocks, and its forms with one block take as long as the others.
constexpr Kind kOlderKinds[] = {
    {"f32", F32, F32, 1, {4}},       {"f16", F32, F16, 4, {16}}, {"bf16", F32, BF16, 2, {8}},
    {"bf16_1k", F32, BF16, 4, {16}}, {"i8", I32, I8, 4, {16}},
};

void addOlderForms(Table& t) {
  auto addOlder = [&](const char* name, const Product& product) { t.add(stemOf(product) + name, opcodeOf(product)); };
  for (const Kind& kind : kOlderKinds) {
    for (unsigned side : {4, 16, 32})
      addOlder(kind.name, {kind.result, kind.factors, kind.factors, side, kind.blockDepth, kMaxLanes / side});
    for (unsigned side : {16, 32})
      addOlder(kind.name, {kind.result, kind.factors, kind.factors, side, kind.depths[0] * 16 / side});
  }
  addOlder("f64", {F64, F64, F64, 16, 4});
  addOlder("f64", {F64, F64, F64, 4, 4, 4});
}

} // namespace

void addMfma(Table& t) {
  addOlderForms(t);
  for (auto [name, result, factors, blockDepth, depths, sparseDepth] : kKinds) {
    for (unsigned side : {4, 16, 32})
      if (blockDepth) add(t, name, {result, factors, factors, side, blockDepth, kMaxLanes / side});
    for (unsigned depth : depths)
      if (depth) addBothSides(t, name, {result, factors, factors, 16, depth});
    for (unsigned depth : {sparseDepth, 2 * sparseDepth})
      if (depth) addBothSides(t, name, {result, factors, factors, 16, depth, 1, Sparse});
  }
  for (const Fp8Pair& pair : fp8Pairs()) {
    addBothSides(t, pair.name, {F32, pair.first, pair.second, 16, 32});
    for (unsigned depth : {64, 128}) addBothSides(t, pair.name, {F32, pair.first, pair.second, 16, depth, 1, Sparse});
  }
  for (Product::Form form : {AnyFormat, Scaled}) addBothSides(t, "_f8f6f4", {F32, FP8, FP8, 16, 128, 1, form});
  add(t, "_f64", {F64, F64, F64, 16, 4});
  add(t, "_f64", {F64, F64, F64, 4, 4, 4});
}

} // namespace burin::emulator
