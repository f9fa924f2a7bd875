// The memory instructions, by what they do and where.
#pragma once

#include "amdgpu/chip.h"
#include "ir/access.h"

namespace burin::amdgpu {

/// One operation in each kind of memory.
struct MemoryOps {
  Opcode global, flat, scratch, lds, buffer;

  Opcode in(unsigned space) const;
};

inline constexpr unsigned kWidestTransfer = 16; // in bytes

/// `bytes` is 1, 2, 4, 8, 12 or 16.
const MemoryOps& loadOps(unsigned bytes, bool signExtends = false);
const MemoryOps& storeOps(unsigned bytes);

/// Whether a load of this format may fill one half of a register while an earlier one is under way to the other.
inline bool landsInOrder(const Chip& chip, Format format) {
  return format >= Format::Scratch && format <= Format::Buffer && !chip.has(Chip::kLoadsLandAnyhow);
}

/// An atomic addition of two halves or two bfloats is passed on as one of a float. Two fields of its Access, which
/// otherwise only loads use, tell atomicOpcode what it really is.
inline Access addingPairs(Access access, bool ofBfloats) {
  access.narrowBytes = 2;
  access.signExtends = ofBfloats;
  return access;
}

/// Opcode::none where there is no instruction. `returns` matters for LDS only.
Opcode atomicOpcode(const Chip& chip, Type type, const Access& access, unsigned space, bool returns);
Opcode compareExchangeOpcode(const Chip& chip, Type type, unsigned space);

/// The loads that put so many bytes for each lane straight into LDS. Both are Opcode::none for a size that no chip has.
struct LoadToLds {
  uint64_t bytes = 0;
  Opcode global{}, buffer{};
};
LoadToLds loadToLds(uint64_t bytes);

} // namespace burin::amdgpu
