// The image instructions that take no sampler: loads, stores, atomics and queries.
#include "isa/atomics.h"
#include "isa/texels.h"

namespace burin::emulator {
namespace {

using In = const Instruction&;

/// A raw access moves a texel's bits with no conversion.
enum class Conversion : u8 { Formatted, Raw, RawSigned };

Position readPosition(const ImageAccess& access, ImageAccess::Addresses& addresses) {
  Position position{};
  for (unsigned axis : access.axes()) position[axis] = addresses.next(access.modifiers.a16);
  return position;
}

u8* locateLane(const ImageAccess& access, unsigned lane, bool hasLevel, Access kind) {
  ImageAccess::Addresses addresses(access, lane);
  Position position = readPosition(access, addresses);
  return access.locate(position, hasLevel ? addresses.next(access.modifiers.a16) : 0, kind);
}

Texel convert(const Image& image, const u8* from, Conversion conversion) {
  if (conversion == Conversion::Formatted) return image.format->select(image.format->read(from), image.selectors);
  Texel words{};
  unsigned bytes = image.format->bytes();
  if (from) std::memcpy(words.data(), from, bytes);
  if (conversion == Conversion::RawSigned && bytes < 4) words[0] = signExtend(words[0], 8 * bytes);
  return words;
}

void load(Wave& wave, In in, bool hasLevel, Conversion conversion) {
  if (!wave.exec()) return;
  ImageAccess access(wave, in);
  for (unsigned lane : wave.activeLanes())
    access.deliver(lane, convert(access.image, locateLane(access, lane, hasLevel, Access::Load), conversion),
                   in.modifiers.dmask);
}

void store(Wave& wave, In in, bool hasLevel, Conversion conversion) {
  if (!wave.exec()) return;
  ImageAccess access(wave, in, &in.sources[0]);
  const TexelFormat& format = *access.image.format;
  for (unsigned lane : wave.activeLanes()) {
    Texel texel = collectTexel(wave, in.sources[0], lane, format, in.modifiers.dmask, in.modifiers.d16);
    u8* to = locateLane(access, lane, hasLevel, Access::Store);
    if (to && conversion == Conversion::Formatted) format.write(to, texel);
    if (to && conversion != Conversion::Formatted) std::memcpy(to, texel.data(), format.bytes());
  }
}

/// One channel of four consecutive samples.
void loadSamples(Wave& wave, In in) {
  if (wave.chip.isGfx10()) fault("this chip's image_msaa_load is not modelled");
  if (!wave.exec()) return;
  ImageAccess access(wave, in);
  for (unsigned lane : wave.activeLanes()) {
    ImageAccess::Addresses addresses(access, lane);
    Position position = readPosition(access, addresses);
    position[3] &= ~3;
    Texel samples;
    for (u32& sample : samples) {
      Texel texel = convert(access.image, access.locate(position, 0, Access::Load), Conversion::Formatted);
      sample = texel[std::countr_zero(unsigned(in.modifiers.dmask)) % 4];
      ++position[3];
    }
    access.deliver(lane, samples, 15);
  }
}

void describe(Wave& wave, In in) {
  if (!wave.exec()) return;
  ImageAccess access(wave, in);
  const Image& image = access.image;
  for (unsigned lane : wave.activeLanes()) {
    u64 level = u64{ImageAccess::Addresses(access, lane).next(in.modifiers.a16)} + image.firstLevel;
    auto [width, height, depth] = level < image.levels ? image.sizeAt(level) : std::array<u32, 3>{};
    access.deliver(lane, {width, image.shape == Shape::Lines ? depth : height, depth, image.levels - image.firstLevel},
                   in.modifiers.dmask);
  }
}

/// dmask counts the data's registers, which decides the width.
void update(Wave& wave, In in, const Atomic& atomic) {
  if (!wave.exec()) return;
  ImageAccess access(wave, in, &in.sources[1]);
  unsigned bytes = 4 * std::popcount(unsigned(in.modifiers.dmask)) / (1 + atomic.takesSecond);
  if (bytes != access.image.format->bytes()) fault("the atomic is not as wide as the image's texels");
  runAtomic(wave, in, atomic, bytes, [&](unsigned lane) { return locateLane(access, lane, false, Access::Store); });
}

struct ImageAtomic {
  const char *name, *gfx12Name; ///< Null where they would be the same.
  const char* operation;
  char type;
};
constexpr ImageAtomic kImageAtomics[] = {
    {"swap", nullptr, "swap", 'b'},
    {"cmpswap", nullptr, "cmpswap", 'b'},
    {"add", "add_uint", "add", 'u'},
    {"sub", "sub_uint", "sub", 'u'},
    {"smin", "min_int", "min", 'i'},
    {"umin", "min_uint", "min", 'u'},
    {"smax", "max_int", "max", 'i'},
    {"umax", "max_uint", "max", 'u'},
    {"and", nullptr, "and", 'b'},
    {"or", nullptr, "or", 'b'},
    {"xor", nullptr, "xor", 'b'},
    {"inc", "inc_uint", "inc", 'u'},
    {"dec", "dec_uint", "dec", 'u'},
    {"add_flt", nullptr, "add", 'f'},
    {"min_flt", nullptr, "min", 'f'},
    {"max_flt", nullptr, "max", 'f'},
    {"fmin", nullptr, "min", 'f'},
    {"fmax", nullptr, "max", 'f'},
    {"fcmpswap", nullptr, "cmpswap", 'f'},
    {"pk_add_f16", nullptr, "pk_add_f16", 'p'},
    {"pk_add_bf16", nullptr, "pk_add_bf16", 'p'},
};

} // namespace

void addImages(Table& t) {
  using enum Conversion;
  for (bool hasLevel : {false, true})
    for (auto [end, conversion] : {std::pair{"", Formatted}, {"_pck", Raw}, {"_pck_sgn", RawSigned}}) {
      std::string form = std::string(hasLevel ? "_mip" : "") + end;
      t.add("image_load" + form, {Unit::VectorMemory, 1, [=](Wave& w, In in) { load(w, in, hasLevel, conversion); }});
      t.add("image_store" + form, {Unit::VectorMemory, 0, [=](Wave& w, In in) { store(w, in, hasLevel, conversion); }});
    }
  t.add("image_msaa_load", Unit::Sampler, 1, loadSamples);
  t.add("image_get_resinfo", Unit::VectorMemory, 1, describe);
  for (const ImageAtomic& row : kImageAtomics) {
    auto execute = [&atomic = findAtomic(row.operation, row.type)](Wave& w, In in) { update(w, in, atomic); };
    for (const char* name : {row.name, row.gfx12Name})
      if (name) t.add(std::string("image_atomic_") + name, {Unit::VectorMemory, 1, execute, ReturnsIfGlc | DataFirst});
  }
}

} // namespace burin::emulator
