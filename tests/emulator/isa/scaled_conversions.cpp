// gfx950's conversions between wide and narrow floats, which scale by a power of two or round at random.
#include "isa/elements.h"

#include <algorithm>
#include <cmath>

namespace burin::emulator {
namespace {

using In = const Instruction&;
using enum Element;

struct Conversion {
  Element from, to;
  unsigned count;
  bool atRandom = false; ///< A source before the scale has the random bits.
  bool scaled = true;    ///< The last source's exponent divides what is narrowed, and multiplies what is widened.
};

u32 nextRandom(u32 state) { return state << 1 ^ (bit(state, 31) ? 197 : 0); }

/// The elements of any kind of source. An inline constant stands for each word.
double readValue(Wave& wave, Operand source, unsigned lane, unsigned index, Element element) {
  unsigned width = widthOf(element);
  source.type = element == F16 ? Type::F16 : element == BF16 ? Type::BF16 : Type::B32;
  u64 bits = source.kind == Operand::Kind::Vector ? readElement(wave, source, lane, index, width)
             : source.count                       ? field(wave.read(source), index * width % 64, width)
                                                  : field(wave.read(source), index * width % 32, width);
  double value = valueOf(element, bits);
  if (source.absolute) value = std::fabs(value);
  return source.negate ? -value : value;
}

double readScale(Wave& wave, Operand source, unsigned lane) {
  int exponent = kFormat<float>.biasedExponent(wave.read(source, lane));
  return exponent == 0xff ? NAN : std::ldexp(1.0, exponent - kFormat<float>.bias());
}

void convert(Wave& wave, In in, const Conversion& conversion) {
  auto [from, to, count, atRandom, scaled] = conversion;
  const Operand& result = in.destinations[0];
  // These take several passes, and write before they have read all. llc overlooks those with two sources.
  bool isSlow = (count > 2 || (count == 2 && atRandom)) && !(wave.llcErrata && in.mentions("_2xpk16_"));
  if (isSlow && std::ranges::any_of(in.sources, [&](const Operand& source) { return source.overlaps(result); }))
    fault("its destination overlaps a source");
  // Two sources take turns. op_sel picks the part of one that is smaller than a register.
  unsigned sources = in.sources.size() - atRandom - scaled, sourceBits = count * widthOf(from);
  unsigned first = sourceBits < 32 ? in.selectBits() % (32 / sourceBits) * count : 0;
  for (unsigned lane : wave.activeLanes()) {
    double scale = scaled ? readScale(wave, in.sources.back(), lane) : 1;
    u32 random = atRandom ? wave.read(in.sources[sources], lane) : 0;
    std::array<u64, 32> results;
    for (unsigned i = 0; i < count; ++i, random = nextRandom(random)) {
      double value = readValue(wave, in.sources[i % sources], lane, first + i / sources, from);
      value = widthOf(to) > widthOf(from) ? value * scale : value / scale;
      results[i] = atRandom ? roundAtRandom(to, value, random) : bitsOf(to, value);
    }
    for (unsigned i = 0; i < count; ++i)
      writeElement(wave, result, lane, result.partStart / widthOf(to) + i, widthOf(to), results[i]);
  }
}

void add(Table& t, const std::string& name, Conversion conversion) {
  unsigned bits = conversion.count * widthOf(conversion.to);
  u32 flags = bits == 8 ? u32{ByteResult} : bits == 16 ? u32{HalfResult} : 0;
  t.add(name, {Unit::Valu, 1, [=](Wave& wave, In in) { convert(wave, in, conversion); }, flags});
}

struct Format {
  std::string name;
  Element element;
};

void addBothWays(Table& t, const Format& wide, const Format& narrow) {
  unsigned width = widthOf(narrow.element), count = width == 6 ? 32 : 2;
  std::string stem = "v_cvt_scalef32", pack = width == 6 ? "_pk32" : "_pk";
  std::string up = wide.name + narrow.name, down = narrow.name + wide.name;
  add(t, stem + pack + up, {narrow.element, wide.element, count});
  add(t, stem + (width == 6 && wide.element == F32 ? "_2xpk16" : pack) + down, {wide.element, narrow.element, count});
  add(t, stem + "_sr" + (width == 8 ? "" : pack) + down, {wide.element, narrow.element, width == 8 ? 1 : count, true});
  if (width == 8) add(t, stem + up, {narrow.element, wide.element, 1});
}

} // namespace

void addScaledConversions(Table& t) {
  for (const Format& wide : {Format{"_f32", F32}, {"_f16", F16}, {"_bf16", BF16}}) {
    for (const Format& narrow : {Format{"_fp8", FP8}, {"_bf8", BF8}, {"_fp6", FP6}, {"_bf6", BF6}, {"_fp4", FP4}})
      addBothWays(t, wide, narrow);
    if (wide.element != F32) add(t, "v_cvt_sr" + wide.name + "_f32", {F32, wide.element, 1, true, false});
  }
  t.pure("v_prng_b32", nextRandom);
}

} // namespace burin::emulator
