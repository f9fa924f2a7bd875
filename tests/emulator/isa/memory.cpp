// Loads, stores and atomics. Each is written once; an address space only says where a lane's bytes are.
#include "isa/elements.h"

#include <cmath>

namespace burin::emulator {
namespace {

using In = const Instruction&;
using Kind = Operand::Kind;

struct Request {
  unsigned lane, size;
  Access access;
  i64 offset; ///< Added to the address in the registers.
};

/// Null stands for a buffer access that is out of range: it reads zero and writes nothing.
using Locate = u8* (*)(Wave&, In, const Request&);

u8* within(std::span<u8> segment, const char* name, u64 address, const Request& request) {
  if (address >= segment.size() ||
      (address + request.size > segment.size() && !mayOverhang(address, request.size, request.access)))
    fault("stray " + std::to_string(request.size) + "-byte access by lane " + std::to_string(request.lane) + " at " +
          hex(address) + " of " + name + " (" + std::to_string(segment.size()) + " bytes)");
  return &segment[address];
}

u8* locateLds(Wave& wave, In in, const Request& request) {
  return within(wave.lds, "LDS", u32(wave.read(in.sources[0], request.lane) + request.offset), request);
}

u8* locateGlobal(Wave& wave, In in, const Request& request) {
  u64 address = wave.read(in.sources[0], request.lane) + wave.read(in.sources.back()) + request.offset;
  return wave.memory.access(address, request.size, request.access);
}

u8* locateScratch(Wave& wave, In in, const Request& request) {
  u64 vector = wave.read(in.sources[0], request.lane), scalar = wave.read(in.sources.back()) + request.offset;
  bool both = in.sources[0].kind != Kind::None && in.sources.back().kind != Kind::None;
  if (both && wave.chip.isGfx11() && vector % 4 + scalar % 4 >= 4)
    fault("the vector and scalar parts of a scratch address carry out of bit 1, which this chip gets wrong");
  if (wave.chip.isGfx9() && in.modifiers.offset < 0 && in.sources.back().kind != Kind::None)
    fault("a negative offset from a scalar scratch address faults on this chip");
  // Only gfx12 takes the registers as signed.
  return within(wave.scratch(request.lane), "scratch", wave.chip.isGfx12() ? u32(vector + scalar) : vector + scalar,
                request);
}

/// The address in the registers picks the segment, before the offset is added.
u8* locateFlat(Wave& wave, In in, const Request& request) {
  u64 base = wave.read(in.sources[0], request.lane), aperture = base & ~lowBits(32), address = base + request.offset;
  constexpr u8 kLdsEvents = 1 << LdsEvent | 1 << ScalarEvent;
  wave.eventsReached |= aperture == kSharedAperture ? kLdsEvents : u8(~kLdsEvents);
  if (aperture == kSharedAperture) return within(wave.lds, "LDS", address - aperture, request);
  if (aperture != kPrivateAperture) return wave.memory.access(address, request.size, request.access);
  if (request.size == 8 && in.opcode->has(ReturnsIfGlc)) fault("a 64-bit atomic on private memory is lost");
  return within(wave.scratch(request.lane), "scratch", address - aperture, request);
}

/// The four registers that describe a buffer.
struct BufferResource {
  u64 base;
  u32 stride, records, rangeCheck;

  BufferResource(const u32* words, const Chip& chip, bool indexed = false)
      : base(field(readAs<u64>(words), 0, 48)), stride(field(words[1], 16, 14)), records(words[2]),
        rangeCheck(field(words[3], 28, 2)) {
    // gfx9 picks the check by the access, and its bit 62 only spreads addresses over the cache.
    if (chip.isGfx9()) rangeCheck = indexed && stride ? 1 : 3;
    if (words[1] >> (chip.isGfx9() ? 31 : 30) || bit(words[3], 23)) fault("swizzled buffers are not modelled");
  }

  /// As scalar loads see it.
  u64 bytes() const { return u64{records} * std::max(stride, 1U); }

  bool holds(u64 index, u64 end) const {
    switch (rangeCheck) {
    case 0: return index < records && end <= stride;
    case 1: return index < records;
    case 2: return records != 0;
    default: return end <= records;
    }
  }
};

/// The scalar offset takes no part in the range check.
u8* locateBuffer(Wave& wave, In in, const Request& request) {
  BufferResource buffer(&wave.scalars[in.sources.end()[-2].first], wave.chip, in.modifiers.idxen);
  u64 address = wave.read(in.sources[0], request.lane);
  u64 index = in.modifiers.idxen ? u32(address) : 0;
  u64 offset = u32((in.modifiers.idxen ? address >> 32 : address) + request.offset);
  if (!buffer.holds(index, offset + request.size)) return nullptr;
  offset += index * buffer.stride + u32(wave.read(in.sources.back()));
  return wave.memory.access(buffer.base + offset, request.size, request.access);
}

struct Space {
  const char* prefix;
  Unit unit;
  Locate locate;
  bool isShared = true; ///< With other waves.
  u32 storeFlags = 0;
  unsigned piece = 16; ///< The most bytes that are checked as one.

  u8* access(Wave& wave, In in, const Request& request) const {
    u8* bytes = locate(wave, in, request);
    if (isShared) wave.noteAccess(bytes, request.size, request.access);
    return bytes;
  }
};
constexpr Space kLds{"ds", Unit::Lds, locateLds};
constexpr Space kVectorSpaces[] = {
    {"global", Unit::VectorMemory, locateGlobal},
    {"flat", Unit::Flat, locateFlat},
    {"scratch", Unit::VectorMemory, locateScratch, false},
    {"buffer", Unit::VectorMemory, locateBuffer, true, DataFirst, 4},
};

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

void addLoad(Table& t, const std::string& name, const Space& space, Width width, Part part) {
  auto execute = [=](Wave& wave, In in) {
    const Operand& result = in.destinations[0];
    for (unsigned lane : wave.activeLanes()) {
      Words words{};
      for (unsigned at = 0, size = std::min(width.bytes, space.piece); at < width.bytes; at += size)
        if (const u8* from = space.access(wave, in, {lane, size, Access::Load, i64{in.modifiers.offset} + at}))
          std::memcpy(&words[at / 4], from, size);
      if (width.isSigned) words[0] = signExtend(words[0], 8 * width.bytes);
      // With error correction on, a load writes whole registers.
      u32 old = wave.chip.mayCorrectErrors ? 0 : wave.vector(result.first)[lane];
      if (part == Part::Low) words[0] = (old & 0xffff0000) | (words[0] & 0xffff);
      if (part == Part::High) words[0] = (old & 0xffff) | words[0] << 16;
      for (unsigned i = 0; i < result.count; ++i) wave.vector(result.first + i)[lane] = words[i];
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

/// What a group of lanes loads makes the rows of a matrix with a column for each of them, which that lane gets.
void addTransposingLoad(Table& t, const std::string& name, const Space& space, unsigned width, unsigned groupLanes) {
  auto execute = [=](Wave& wave, In in) {
    if (!wave.exec()) return;
    if (wave.exec() != wave.allLanes()) fault("a transposing load needs all lanes");
    const Operand& result = in.destinations[0];
    unsigned bytes = 4 * result.count, held = 8 * bytes / width;
    std::array<Words, kMaxLanes> loaded;
    for (unsigned lane : wave.activeLanes())
      std::memcpy(&loaded[lane], space.access(wave, in, {lane, bytes, Access::Load, in.modifiers.offset}), bytes);
    for (unsigned lane : wave.activeLanes())
      for (unsigned row = 0; row < held; ++row) {
        unsigned place = row * groupLanes + lane % groupLanes, start = place % held * width;
        u32 word = loaded[lane / groupLanes * groupLanes + place / held][start / 32];
        writeElement(wave, result, lane, row, width, field(word, start % 32, width));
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

/// Values arrive extended to 64 bits by their type's letter: 'i' with the sign, 'f' converted to a double.
struct Atomic {
  const char *name, *ldsName; ///< Null where there is no such instruction.
  char type;
  u64 (*update)(u64 old, u64 data, u64 second);
  bool takesSecond = false;
};

double real(u64 bits) { return fromBits<double>(bits); }

u64 addHalves(u64 old, u64 data, u64) {
  auto sum = [&](unsigned at) { return u64{toHalfBits(fromHalfBits(old >> at) + fromHalfBits(data >> at))} << at; };
  return sum(0) | sum(16);
}

u64 addBfloats(u64 old, u64 data, u64) {
  auto sum = [&](unsigned at) {
    return u64{toBfloatBits(fromBfloatBits(old >> at) + fromBfloatBits(data >> at))} << at;
  };
  return sum(0) | sum(16);
}

constexpr Atomic kAtomics[] = {
    {"swap", "storexchg", 'b', [](u64, u64 data, u64) { return data; }},
    {"cmpswap", "cmpstore", 'b', [](u64 old, u64 data, u64 expected) { return old == expected ? data : old; }, true},
    {"add", "add", 'u', [](u64 old, u64 data, u64) { return old + data; }},
    {"sub", "sub", 'u', [](u64 old, u64 data, u64) { return old - data; }},
    {nullptr, "rsub", 'u', [](u64 old, u64 data, u64) { return data - old; }},
    {"cond_sub", "cond_sub", 'u', [](u64 old, u64 data, u64) { return old < data ? old : old - data; }},
    {"csub", "sub_clamp", 'u', [](u64 old, u64 data, u64) { return old < data ? 0 : old - data; }},
    {"inc", "inc", 'u', [](u64 old, u64 limit, u64) { return old >= limit ? 0 : old + 1; }},
    {"dec", "dec", 'u', [](u64 old, u64 limit, u64) { return old == 0 || old > limit ? limit : old - 1; }},
    {"min", "min", 'u', [](u64 old, u64 data, u64) { return std::min(old, data); }},
    {"max", "max", 'u', [](u64 old, u64 data, u64) { return std::max(old, data); }},
    {"min", "min", 'i', [](u64 old, u64 data, u64) { return i64(data) < i64(old) ? data : old; }},
    {"max", "max", 'i', [](u64 old, u64 data, u64) { return i64(data) > i64(old) ? data : old; }},
    {"and", "and", 'b', [](u64 old, u64 data, u64) { return old & data; }},
    {"or", "or", 'b', [](u64 old, u64 data, u64) { return old | data; }},
    {"xor", "xor", 'b', [](u64 old, u64 data, u64) { return old ^ data; }},
    {nullptr, "mskor", 'b', [](u64 old, u64 cleared, u64 set) { return (old & ~cleared) | set; }, true},
    {"add", "add", 'f', [](u64 old, u64 data, u64) { return toBits(real(old) + real(data)); }},
    {"min", "min", 'f', [](u64 old, u64 data, u64) { return toBits(std::fmin(real(old), real(data))); }},
    {"max", "max", 'f', [](u64 old, u64 data, u64) { return toBits(std::fmax(real(old), real(data))); }},
    {"cmpswap", "cmpstore", 'f', [](u64 old, u64 data, u64 other) { return real(old) == real(other) ? data : old; },
     true},
};

u64 apply(const Atomic& atomic, unsigned bytes, u64 old, u64 data, u64 second) {
  if (bytes == 8) return atomic.update(old, data, second);
  auto widen = [&](u64 bits) -> u64 {
    return atomic.type == 'f'   ? toBits(double{fromBits<float>(bits)})
           : atomic.type == 'i' ? signExtend(bits, 32)
                                : bits;
  };
  u64 updated = atomic.update(widen(old), widen(data), widen(second));
  return atomic.type == 'f' ? toBits(float(real(updated))) : updated;
}

void addAtomic(Table& t, const Space& space, const Atomic& atomic, unsigned bytes, const std::string& type) {
  auto execute = [=](Wave& wave, In in) {
    Operand data = in.sources[1], second, result = in.destinations.empty() ? Operand{} : in.destinations[0];
    data.count = bytes / 4;
    result.count = std::min(result.count, data.count);
    if (atomic.takesSecond) {
      second = data;
      second.first = space.unit == Unit::Lds ? in.sources[2].first : data.first + data.count;
    }
    for (unsigned lane : wave.activeLanes()) {
      u64 old = 0;
      if (u8* place = space.locate(wave, in, {lane, bytes, Access::Store, in.modifiers.offset})) {
        // Segments are at least as aligned on the host as an atomic needs.
        if (reinterpret_cast<uintptr_t>(place) % bytes) fault("the atomic's address is misaligned");
        wave.noteAccess(place, bytes, Access::Load);
        std::memcpy(&old, place, bytes);
        u64 updated = apply(atomic, bytes, old, wave.read(data, lane), wave.read(second, lane));
        std::memcpy(place, &updated, bytes);
      }
      wave.write(result, old, lane);
    }
    if (wave.unpublished) wave.unpublished->forgive(wave);
  };
  std::string prefix = space.prefix;
  if (space.unit != Unit::Lds) {
    if (atomic.name)
      t.add(prefix + "_atomic_" + atomic.name + type, {space.unit, 1, execute, ReturnsIfGlc | space.storeFlags});
  } else if (atomic.ldsName) {
    t.add(prefix + "_" + atomic.ldsName + type, {space.unit, 0, execute});
    t.add(prefix + "_" + atomic.ldsName + "_rtn" + type, {space.unit, 1, execute});
  }
}

void addSpace(Table& t, const Space& space) {
  addLoadsAndStores(t, space);
  if (!space.isShared) return;
  for (const Atomic& atomic : kAtomics)
    for (unsigned bytes : {4, 8})
      addAtomic(t, space, atomic, bytes, std::string{'_', atomic.type} + std::to_string(8 * bytes));
  addAtomic(t, space, {"pk_add", "pk_add", 'b', addHalves}, 4, "_f16");
  addAtomic(t, space, {"pk_add", "pk_add", 'b', addBfloats}, 4, "_bf16");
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
  addSpace(t, kLds);
  for (const Space& space : kVectorSpaces) addSpace(t, space);
  for (unsigned bytes : {4, 8}) {
    addPairs(t, "2addr", bytes, 1);
    addPairs(t, "2addr_stride64", bytes, 64);
  }
  for (unsigned width : {4, 8, 16}) addTransposingLoad(t, "ds_load_b64_tr_b" + std::to_string(width), kLds, width, 16);
  addTransposingLoad(t, "global_load_tr_b128", kVectorSpaces[0], 16, 8);
  for (Width width : std::span(kLoadWidths).first(4)) addNarrowScalarLoads(t, width);
  for (unsigned bits : {32, 64, 96, 128, 256, 512}) {
    t.add("s_load_b" + std::to_string(bits), Unit::ScalarMemory, 1, scalarLoad);
    t.add("s_buffer_load_b" + std::to_string(bits), Unit::ScalarMemory, 1, scalarBufferLoad);
  }
}

} // namespace burin::emulator
