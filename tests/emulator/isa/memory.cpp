// Loads and stores. Each is written once, for all address spaces.
#include "isa/elements.h"
#include "isa/spaces.h"
#include "isa/texels.h"

namespace burin::emulator {
namespace {

using In = const Instruction&;

enum class Part : u8 { Whole, Low, High };

struct Width {
  const char* name;
  unsigned bytes;
  bool isSigned = false;
};
constexpr Width kLoadWidths[] = {{"u8", 1},  {"i8", 1, true}, {"u16", 2},  {"i16", 2, true},
                                 {"b32", 4}, {"b64", 8},      {"b96", 12}, {"b128", 16}};
constexpr Width kStoreWidths[] = {{"b8", 1}, {"b16", 2}, {"b32", 4}, {"b64", 8}, {"b96", 12}, {"b128", 16}};

using Words = std::array<u32, 4>;

Words loadLane(Wave& wave, In in, const Space& space, Width width, unsigned lane) {
  Words words{};
  for (unsigned at = 0, size = std::min(width.bytes, space.piece); at < width.bytes; at += size)
    if (const u8* from = space.access(wave, in, {lane, size, Access::Load, i64{in.modifiers.offset} + at}))
      std::memcpy(&words[at / 4], from, size);
  if (width.isSigned) words[0] = signExtend(words[0], 8 * width.bytes);
  return words;
}

void addLoad(Table& t, const std::string& name, const Space& space, Width width, Part part) {
  auto execute = [=](Wave& wave, In in) {
    const Operand& result = in.destinations[0];
    for (unsigned lane : wave.activeLanes()) {
      Words words = loadLane(wave, in, space, width, lane);
      // With error correction on, a load writes whole registers.
      u32 old = wave.chip.mayCorrectErrors ? 0 : wave.vector(result.first)[lane];
      if (part == Part::Low) words[0] = (old & 0xffff0000) | (words[0] & 0xffff);
      if (part == Part::High) words[0] = (old & 0xffff) | words[0] << 16;
      for (unsigned i = 0; 4 * i < width.bytes; ++i) wave.vector(result.first + i)[lane] = words[i];
    }
  };
  t.add(space.prefix + ("_load_" + name), {space.unit, 1, execute});
}

void addStore(Table& t, const std::string& name, const Space& space, Width width, Part part) {
  auto execute = [=](Wave& wave, In in) {
    const Operand& data = in.sources[1];
    for (unsigned lane : wave.activeLanes()) {
      Words words{};
      for (unsigned i = 0; i < data.count; ++i) words[i] = wave.vector(data.first + i)[lane];
      if (part == Part::High) words[0] >>= 16;
      for (unsigned at = 0, size = std::min(width.bytes, space.piece); at < width.bytes; at += size)
        if (u8* to = space.access(wave, in, {lane, size, Access::Store, i64{in.modifiers.offset} + at}))
          std::memcpy(to, &words[at / 4], size);
    }
  };
  t.add(space.prefix + ("_store_" + name), {space.unit, 0, execute, space.storeFlags});
}

void addLoadsAndStores(Table& t, const Space& space) {
  // LDS instructions spell the half after the width, the others before it.
  auto halfName = [&](const std::string& half, const std::string& width) {
    return space.unit == Unit::Lds ? width + "_" + half : half + "_" + (width == "u16" ? "b16" : width);
  };
  for (Width width : kLoadWidths) {
    addLoad(t, width.name, space, width, Part::Whole);
    if (width.bytes + width.isSigned > 2) continue;
    addLoad(t, halfName("d16", width.name), space, width, Part::Low);
    addLoad(t, halfName("d16_hi", width.name), space, width, Part::High);
  }
  for (Width width : kStoreWidths) {
    addStore(t, width.name, space, width, Part::Whole);
    if (width.bytes <= 2) addStore(t, halfName("d16_hi", width.name), space, width, Part::High);
  }
}

/// Each lane fills a word of LDS, or the start of four, from M0 on. The instruction's offset moves both addresses.
void addLoadToLds(Table& t, const Space& space, Width width) {
  auto execute = [=](Wave& wave, In in) {
    unsigned size = alignUp(width.bytes, 4);
    u32 start = field(wave.scalars[kM0], 0, 18) + in.modifiers.offset;
    for (unsigned lane : wave.activeLanes()) {
      Words words = loadLane(wave, in, space, width, lane);
      u8* to = locateInLds(wave, start + lane * std::bit_ceil(size), {lane, size, Access::Store});
      std::memcpy(to, words.data(), size);
      wave.noteFill(to, size);
    }
  };
  t.add(space.prefix + std::string("_load_lds_") + width.name, {space.unit, 0, execute, ReadsM0 | FillsLds});
}

/// A typed access names its format, and takes the channels as they come. Null if the buffer is unbound.
const TexelFormat* formatOf(const Chip& chip, In in, const BufferResource& buffer, bool typed) {
  u32 named = in.modifiers.format, word = buffer.lastWord;
  u32 described =
      chip.isGfx9() ? field(word, 15, 4) | field(word, 12, 3) << 4 : field(word, 12, chip.isGfx10() ? 7 : 6);
  u32 code = typed ? named : described;
  if (!(chip.isGfx9() ? code % 16 : code)) return nullptr;
  const TexelFormat* format = findTexelFormat(code, chip.family);
  if (!format) fault("there is no such format");
  return format;
}

void addFormatted(Table& t, bool typed, bool d16, unsigned channels) {
  auto load = [=](Wave& wave, In in) {
    BufferResource buffer(wave, in);
    const TexelFormat* format = formatOf(wave.chip, in, buffer, typed);
    for (unsigned lane : wave.activeLanes()) {
      Texel texel{};
      if (format) {
        texel = format->read(kBuffer.access(wave, in, {lane, format->bytes(), Access::Load, in.modifiers.offset}));
        texel = format->select(texel, typed ? format->plainSelectors() : buffer.lastWord);
      }
      deliverTexel(wave, in.destinations[0], lane, format ? *format : TexelFormat{}, texel, lowBits(channels), d16);
    }
  };
  auto store = [=](Wave& wave, In in) {
    const TexelFormat* format = formatOf(wave.chip, in, BufferResource(wave, in), typed);
    if (!format) return;
    for (unsigned lane : wave.activeLanes())
      if (u8* to = kBuffer.access(wave, in, {lane, format->bytes(), Access::Store, in.modifiers.offset}))
        format->write(to, collectTexel(wave, in.sources[1], lane, *format, lowBits(channels), d16));
  };
  std::string prefix = typed ? "tbuffer" : "buffer";
  std::string form = (d16 ? "_d16_format_" : "_format_") + std::string("xyzw", channels);
  t.add(prefix + "_load" + form, {Unit::VectorMemory, 1, load});
  t.add(prefix + "_store" + form, {Unit::VectorMemory, 0, store, DataFirst});
}

/// What a group of lanes loads makes the rows of a matrix with a column for each of them, which that lane gets.
/// In gfx12's waves of 64 only the lower lanes load, and the upper ones get the second half of each column.
void addTransposingLoad(Table& t, const std::string& name, const Space& space, unsigned bytes, unsigned width,
                        unsigned groupLanes) {
  auto execute = [=](Wave& wave, In in) {
    if (!wave.exec()) return;
    if (wave.exec() != wave.allLanes()) fault("a transposing load needs all lanes");
    const Operand& result = in.destinations[0];
    unsigned perLoad = 8 * bytes / width, held = 32 * result.count / width;
    unsigned loaders = wave.chip.waveSize * held / perLoad;
    std::array<u128, kMaxLanes> loaded{};
    for (unsigned lane = 0; lane < loaders; ++lane)
      std::memcpy(&loaded[lane], space.access(wave, in, {lane, bytes, Access::Load, in.modifiers.offset}), bytes);
    for (unsigned lane : wave.activeLanes())
      for (unsigned i = 0; i < held; ++i) {
        unsigned place = (lane / loaders * held + i) * groupLanes + lane % groupLanes;
        u128 row = loaded[lane % loaders / groupLanes * groupLanes + place / perLoad];
        writeElement(wave, result, lane, i, width, field(u64(row >> place % perLoad * width), 0, width));
      }
  };
  t.add(name, {space.unit, 1, execute});
}

/// The LDS instructions that move two values, at offsets counted in units of `stride` values.
void addPairs(Table& t, const std::string& form, unsigned bytes, unsigned stride) {
  auto locateBoth = [=](Wave& wave, In in, unsigned lane, Access access) {
    return std::array{kLds.access(wave, in, {lane, bytes, access, i64{in.modifiers.offset0} * bytes * stride}),
                      kLds.access(wave, in, {lane, bytes, access, i64{in.modifiers.offset1} * bytes * stride})};
  };
  auto load = [=](Wave& wave, In in) {
    for (unsigned lane : wave.activeLanes())
      for (unsigned next = in.destinations[0].first; const u8* from : locateBoth(wave, in, lane, Access::Load))
        for (unsigned at = 0; at < bytes; at += 4) wave.vector(next++)[lane] = readAs<u32>(from + at);
  };
  auto store = [=](Wave& wave, In in) {
    for (unsigned lane : wave.activeLanes())
      for (unsigned next = 1; u8* to : locateBoth(wave, in, lane, Access::Store)) {
        u64 value = wave.read(in.sources[next++], lane);
        std::memcpy(to, &value, bytes);
      }
  };
  std::string name = form + "_b" + std::to_string(8 * bytes);
  t.add("ds_load_" + name, {Unit::Lds, 1, load});
  t.add("ds_store_" + name, {Unit::Lds, 0, store});
}

i64 scalarOffset(Wave& wave, In in) {
  const Operand& offset = in.sources[1];
  return (offset.count ? i64(wave.read(offset)) : offset.integer) + in.modifiers.offset;
}

void scalarLoad(Wave& wave, In in) {
  const Operand& result = in.destinations[0];
  u64 address = wave.read(in.sources[0]) + scalarOffset(wave, in);
  if (address % 4) fault("a scalar load drops the low bits of its misaligned address " + hex(address));
  unsigned size = 4 * result.count;
  if (size) std::memcpy(&wave.scalars[result.first], wave.memory.access(address, size, Access::ScalarLoad), size);
}

void scalarBufferLoad(Wave& wave, In in) {
  const Operand& result = in.destinations[0];
  std::array<u32, 16> words{};
  u64 offset = scalarOffset(wave, in) & ~3;
  BufferResource buffer(&wave.scalars[in.sources[0].first], wave.chip);
  for (unsigned i = 0; i < result.count; ++i, offset += 4)
    if (offset + 4 <= buffer.bytes())
      words[i] = readAs<u32>(wave.memory.access(buffer.base + offset, 4, Access::ScalarLoad));
  std::copy_n(words.begin(), result.count, &wave.scalars[result.first]);
}

void addNarrowScalarLoads(Table& t, Width width) {
  auto load = [=](Wave& wave, In in, u64 address) {
    if (address % width.bytes) fault("a scalar load drops the low bits of its misaligned address " + hex(address));
    u64 value = 0;
    std::memcpy(&value, wave.memory.access(address, width.bytes, Access::ScalarLoad), width.bytes);
    wave.write(in.destinations[0], width.isSigned ? signExtend(value, 8 * width.bytes) : value);
  };
  auto fromAddress = [=](Wave& wave, In in) { load(wave, in, wave.read(in.sources[0]) + scalarOffset(wave, in)); };
  auto fromBuffer = [=](Wave& wave, In in) {
    BufferResource buffer(&wave.scalars[in.sources[0].first], wave.chip);
    u64 offset = scalarOffset(wave, in);
    if (offset + width.bytes > buffer.bytes()) return wave.write(in.destinations[0], 0);
    load(wave, in, buffer.base + offset);
  };
  t.add(std::string("s_load_") + width.name, {Unit::ScalarMemory, 1, fromAddress});
  t.add(std::string("s_buffer_load_") + width.name, {Unit::ScalarMemory, 1, fromBuffer});
}

} // namespace

void addMemory(Table& t) {
  for (const Space* space : {&kLds, &kGlobal, &kFlat, &kScratch, &kBuffer}) addLoadsAndStores(t, *space);
  for (const Space* space : {&kGlobal, &kBuffer})
    for (Width width : kLoadWidths) addLoadToLds(t, *space, width);
  for (bool typed : {false, true})
    for (bool d16 : {false, true})
      for (unsigned channels : {1, 2, 3, 4}) addFormatted(t, typed, d16, channels);
  for (unsigned bytes : {4, 8}) {
    addPairs(t, "2addr", bytes, 1);
    addPairs(t, "2addr_stride64", bytes, 64);
  }
  for (unsigned width : {4, 8, 16})
    addTransposingLoad(t, "ds_load_b64_tr_b" + std::to_string(width), kLds, 8, width, 16);
  addTransposingLoad(t, "ds_load_b96_tr_b6", kLds, 12, 6, 16);
  addTransposingLoad(t, "global_load_tr_b128", kGlobal, 16, 16, 8);
  addTransposingLoad(t, "global_load_tr_b64", kGlobal, 8, 8, 8);
  for (Width width : std::span(kLoadWidths).first(4)) addNarrowScalarLoads(t, width);
  for (unsigned bits : {32, 64, 96, 128, 256, 512}) {
    t.add("s_load_b" + std::to_string(bits), Unit::ScalarMemory, 1, scalarLoad);
    t.add("s_buffer_load_b" + std::to_string(bits), Unit::ScalarMemory, 1, scalarBufferLoad);
  }
}

} // namespace burin::emulator
