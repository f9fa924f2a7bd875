#include "isa/atomics.h"

#include "isa/spaces.h"

#include <algorithm>
#include <cmath>

namespace burin::emulator {
namespace {

using In = const Instruction&;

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

/// Each word whose top bit is set is stored, without that bit.
u64 exchangeMarkedWords(u64 old, u64 data, u64) {
  auto word = [&](unsigned at) { return (bit(data, at + 31) ? field(data, at, 31) : field(old, at, 32)) << at; };
  return word(0) | word(32);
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
    {nullptr, "wrap", 'b', [](u64 old, u64 less, u64 more) { return old >= less ? old - less : old + more; }, true},
    {nullptr, "condxchg32", 'b', exchangeMarkedWords},
    {"pk_add_f16", "pk_add_f16", 'p', addHalves},
    {"pk_add_bf16", "pk_add_bf16", 'p', addBfloats},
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

void addAtomic(Table& t, const Space& space, const Atomic& atomic, unsigned bytes) {
  auto execute = [&space, &atomic, bytes](Wave& wave, In in) {
    runAtomic(wave, in, atomic, bytes,
              [&](unsigned lane) { return space.locate(wave, in, {lane, bytes, Access::Store, in.modifiers.offset}); });
  };
  const char* operation = space.unit == Unit::Lds ? atomic.ldsName : atomic.name;
  if (!operation) return;
  std::string name = operation;
  if (atomic.type != 'p') name += std::string{'_', atomic.type} + std::to_string(8 * bytes);
  if (space.unit != Unit::Lds)
    return t.add(space.prefix + ("_atomic_" + name), {space.unit, 1, execute, ReturnsIfGlc | space.storeFlags});
  t.add("ds_" + name, {space.unit, 0, execute});
  t.add("ds_" + name.insert(name.rfind('_'), "_rtn"), {space.unit, 1, execute});
}

/// ds_append and ds_consume: the counter at M0 moves by the number of active lanes, which all get its old value.
template <int Direction>
void countLanes(Wave& wave, In in) {
  if (!wave.exec()) return;
  u32 address = u16(wave.scalars[kM0]) + in.modifiers.offset;
  if (address % 4) fault("the atomic's address is misaligned");
  u8* counter = locateInLds(wave, address, {0, 4, Access::Store});
  wave.noteAccess(counter, 4, Access::Load);
  u32 old = readAs<u32>(counter);
  writeAs<u32>(counter, old + Direction * std::popcount(wave.exec()));
  for (unsigned lane : wave.activeLanes()) wave.write(in.destinations[0], old, lane);
}

} // namespace

const Atomic& findAtomic(std::string_view name, char type) {
  return *std::ranges::find_if(kAtomics,
                               [&](const Atomic& row) { return row.name && row.name == name && row.type == type; });
}

void runAtomic(Wave& wave, In in, const Atomic& atomic, unsigned bytes, const std::function<u8*(unsigned)>& locate) {
  Operand data = in.sources[1], second, result = in.destinations.empty() ? Operand{} : in.destinations[0];
  data.count = bytes / 4;
  result.count = std::min(result.count, data.count);
  if (atomic.takesSecond) {
    second = data;
    second.first = in.opcode->unit == Unit::Lds ? in.sources[2].first : data.first + data.count;
  }
  bool flushes = wave.chip.atomicSumsFlush && in.name.ends_with("_atomic_add_f32");
  auto flushed = [&](u64 bits) { return flushes ? kFormat<float>.flushed(bits) : bits; };
  for (unsigned lane : wave.activeLanes()) {
    u64 old = 0;
    if (u8* place = locate(lane)) {
      // Segments are at least as aligned on the host as an atomic needs.
      if (reinterpret_cast<uintptr_t>(place) % bytes) fault("the atomic's address is misaligned");
      wave.noteAccess(place, bytes, Access::Load);
      std::memcpy(&old, place, bytes);
      u64 updated =
          flushed(apply(atomic, bytes, flushed(old), flushed(wave.read(data, lane)), wave.read(second, lane)));
      std::memcpy(place, &updated, bytes);
    }
    wave.write(result, old, lane);
  }
  if (wave.unpublished) wave.unpublished->forgive(wave);
}

void addAtomics(Table& t) {
  for (const Space* space : {&kLds, &kGlobal, &kFlat, &kBuffer})
    for (const Atomic& atomic : kAtomics) {
      addAtomic(t, *space, atomic, 4);
      if (atomic.type != 'p') addAtomic(t, *space, atomic, 8);
    }
  t.add("ds_append", Unit::Lds, 1, countLanes<1>, ReadsM0);
  t.add("ds_consume", Unit::Lds, 1, countLanes<-1>, ReadsM0);
}

} // namespace burin::emulator
