#include "isa/spaces.h"

namespace burin::emulator {
namespace {

using In = const Instruction&;
using Kind = Operand::Kind;
using Segment = Touch::Segment;

/// The last operand in the text: a scalar base or offset. A buffer's descriptor comes before it.
const Operand& scalarPart(In in, int before = 0) { return in.sources.end()[-1 - before - in.opcode->has(ReadsM0)]; }

u8* within(std::span<u8> segment, const char* name, u64 address, const Request& request) {
  if (address >= segment.size() ||
      (address + request.size > segment.size() && !mayOverhang(address, request.size, request.access)))
    fault("stray " + std::to_string(request.size) + "-byte access by lane " + std::to_string(request.lane) + " at " +
          hex(address) + " of " + name + " (" + std::to_string(segment.size()) + " bytes)");
  return &segment[address];
}

u8* locateInScratch(Wave& wave, u64 address, const Request& request) {
  wave.noteTouch(Segment::Scratch, request.lane, request.size, address);
  return within(wave.scratch(request.lane), "scratch", address, request);
}

u8* locateByFlatScratch(Wave& wave, u64 address, const Request& request) {
  if (!wave.chip.architectedScratch && wave.flatScratch() != wave.scratchStart)
    fault("FLAT_SCRATCH holds " + hex(wave.flatScratch()) + ", but the wave's scratch is at " + hex(wave.scratchStart));
  return locateInScratch(wave, address, request);
}

/// In the wave's scratch the lanes' words are interleaved.
u8* locateInBacking(Wave& wave, u64 address, Request request) {
  if (address < wave.scratchStart)
    fault("it reaches " + hex(address) + ", but the wave's scratch is at " + hex(wave.scratchStart));
  u64 offset = address - wave.scratchStart, word = offset / 4;
  request.lane = word % wave.chip.waveSize;
  return locateInScratch(wave, word / wave.chip.waveSize * 4 + offset % 4, request);
}

u8* locateInMemory(Wave& wave, u64 address, const Request& request) {
  wave.noteTouch(Segment::Global, request.lane, request.size, address);
  return wave.memory.access(address, request.size, request.access);
}

u8* locateLds(Wave& wave, In in, const Request& request) {
  return locateInLds(wave, u32(wave.read(in.sources[0], request.lane) + request.offset), request);
}

u8* locateGlobal(Wave& wave, In in, const Request& request) {
  u64 address = wave.read(in.sources[0], request.lane) + wave.read(scalarPart(in)) + request.offset;
  return locateInMemory(wave, address, request);
}

u8* locateScratch(Wave& wave, In in, const Request& request) {
  u64 vector = wave.read(in.sources[0], request.lane), scalar = wave.read(in.sources.back()) + request.offset;
  bool both = in.sources[0].kind != Kind::None && in.sources.back().kind != Kind::None;
  if (both && wave.chip.isGfx11() && vector % 4 + scalar % 4 >= 4)
    fault("the vector and scalar parts of a scratch address carry out of bit 1, which this chip gets wrong");
  if (wave.chip.isGfx9() && in.modifiers.offset < 0 && in.sources.back().kind != Kind::None)
    fault("a negative offset from a scalar scratch address faults on this chip");
  // Only gfx12 takes the registers as signed.
  return locateByFlatScratch(wave, wave.chip.isGfx12() ? u32(vector + scalar) : vector + scalar, request);
}

/// The address in the registers picks the segment, before the offset is added.
u8* locateFlat(Wave& wave, In in, const Request& request) {
  u64 base = wave.read(in.sources[0], request.lane), aperture = base & ~lowBits(32), address = base + request.offset;
  constexpr u8 kLdsEvents = 1 << LdsEvent | 1 << ScalarEvent;
  wave.eventsReached |= aperture == kSharedAperture ? kLdsEvents : u8(~kLdsEvents);
  if (aperture == kSharedAperture) return locateInLds(wave, address - aperture, request);
  if (aperture != kPrivateAperture) return locateInMemory(wave, address, request);
  if (request.size == 8 && in.opcode->has(ReturnsIfGlc)) fault("a 64-bit atomic on private memory is lost");
  return locateByFlatScratch(wave, address - aperture, request);
}

/// The scalar offset takes no part in the range check.
u8* locateBuffer(Wave& wave, In in, const Request& request) {
  BufferResource buffer(wave, in);
  u64 address = wave.read(in.sources[0], request.lane);
  u64 index = (in.modifiers.idxen ? u32(address) : 0) + (buffer.addsLane ? request.lane : 0);
  u64 offset = u32((in.modifiers.idxen ? address >> 32 : address) + request.offset);
  if (!buffer.holds(index, offset + request.size)) return nullptr;
  u64 place = buffer.place(index, offset) + u32(wave.read(scalarPart(in)));
  if (wave.chip.architectedScratch || !isNearScratchBacking(buffer.base)) return locateInMemory(wave, place, request);
  // The offset has 32 bits, so a frame's address may make up for a negative one.
  return locateInBacking(wave, buffer.base + u32(place - buffer.base), request);
}

} // namespace

constexpr Space kLds{"ds", Unit::Lds, locateLds};
constexpr Space kGlobal{"global", Unit::VectorMemory, locateGlobal};
constexpr Space kFlat{"flat", Unit::Flat, locateFlat};
constexpr Space kScratch{"scratch", Unit::VectorMemory, locateScratch, false};
constexpr Space kBuffer{"buffer", Unit::VectorMemory, locateBuffer, true, DataFirst, 4};

u8* locateInLds(Wave& wave, u64 address, const Request& request) {
  wave.noteTouch(Segment::Lds, request.lane, request.size, address);
  return within(wave.lds, "LDS", address, request);
}

BufferResource::BufferResource(const u32* words, const Chip& chip, bool indexed)
    : base(field(readAs<u64>(words), 0, 48)), stride(field(words[1], 16, 14)), records(words[2]),
      rangeCheck(field(words[3], 28, 2)), interleavedRecords(8 << field(words[3], 21, 2)), addsLane(bit(words[3], 23)),
      lastWord(words[3]) {
  // Before gfx11, bit 62 only spreads addresses over the cache.
  unsigned swizzle = words[1] >> (chip.isBeforeGfx11() ? 31 : 30);
  if (swizzle == 2) fault("the buffer's descriptor has a reserved kind of swizzle");
  elementBytes = swizzle ? 2 << swizzle : 0;
  // gfx9 picks the check by the access.
  if (chip.isGfx9()) rangeCheck = addsLane && !indexed ? 2 : indexed && stride && !swizzle ? 1 : 3;
  if (rangeCheck == 3 && swizzle && stride) rangeCheck = 0;
}

BufferResource::BufferResource(Wave& wave, In in)
    : BufferResource(&wave.scalars[scalarPart(in, 1).first], wave.chip, in.modifiers.idxen) {}

bool BufferResource::holds(u64 index, u64 end) const {
  switch (rangeCheck) {
  case 0: return index < records && end <= stride;
  case 1: return index < records;
  case 2: return records != 0;
  default: return end <= records;
  }
}

u64 BufferResource::place(u64 index, u64 offset) const {
  if (!elementBytes) return base + index * stride + offset;
  u64 inRecords = index / interleavedRecords * stride + offset / elementBytes * elementBytes;
  return base + inRecords * interleavedRecords + index % interleavedRecords * elementBytes + offset % elementBytes;
}

} // namespace burin::emulator
