// The address spaces. Each only says where a lane's bytes are.
#pragma once

#include "isa/table.h"

namespace burin::emulator {

struct Request {
  unsigned lane, size;
  Access access;
  i64 offset; ///< Added to the address in the registers.
};

struct Space {
  const char* prefix;
  Unit unit;
  /// Null stands for a buffer access that is out of range: it reads zero and writes nothing.
  u8* (*locate)(Wave&, const Instruction&, const Request&);
  bool isShared = true; ///< With other waves.
  u32 storeFlags = 0;
  unsigned piece = 16; ///< The most bytes that are checked as one.

  u8* access(Wave& wave, const Instruction& in, const Request& request) const {
    u8* bytes = locate(wave, in, request);
    if (isShared) wave.noteAccess(bytes, request.size, request.access);
    return bytes;
  }
};
extern const Space kLds, kGlobal, kFlat, kScratch, kBuffer;

/// For an address that comes from no vector register. The request's offset is left out.
u8* locateInLds(Wave& wave, u64 address, const Request& request);

/// The four registers that describe a buffer.
struct BufferResource {
  u64 base;
  u32 stride, records, rangeCheck;
  /// A swizzled buffer interleaves so many records, in elements of so many bytes; zero bytes if it is linear.
  u32 interleavedRecords, elementBytes;
  bool addsLane; ///< To the index.
  u32 lastWord;  ///< With the format and the channel selectors.

  BufferResource(const u32* words, const Chip& chip, bool indexed = false);
  /// Of a vector instruction.
  BufferResource(Wave& wave, const Instruction& in);

  /// As scalar loads see it.
  u64 bytes() const { return u64{records} * std::max(stride, 1U); }
  bool holds(u64 index, u64 end) const;
  u64 place(u64 index, u64 offset) const;
};

} // namespace burin::emulator
