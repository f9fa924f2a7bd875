// Buffers: memory reached through a resource descriptor, which the hardware checks each access against.
#pragma once

#include "amdgpu/lower/demand.h"
#include "amdgpu/memory_fields.h"
#include "ir/builder.h"
#include "passes/context.h"

namespace burin::amdgpu {

class Selector;

/// The immediate of amd.buffer_read and amd.buffer_write.
struct BufferAccess {
  Opcode opcode{};
  uint16_t flags = 0; // of a MachineInst
  BufferFields fields;

  /// Whether the scalar unit does it, given a uniform offset.
  bool isScalar() const { return info(opcode).format == Format::Smem; }
  uint64_t imm() const { return std::bit_cast<uint64_t>(*this); }
  static BufferAccess of(const Inst& inst) { return std::bit_cast<BufferAccess>(inst.imm); }
};

struct BufferAddress {
  Value resource, scalarOffset, vectorOffset;
  unsigned skippedBytes = 0; // less than the instruction's own offset can hold
  Value index = kNoValue;
};

/// From the arguments of llvm.amdgcn.make.buffer.rsrc, with the base as an integer; kNoValue unless that has 64 bits.
Value makeResource(Builder& builder, Values arguments);
/// An amd.buffer_read or an amd.buffer_write. `words` are what it stores or updates with.
Value accessBuffer(Builder& builder, BufferAccess access, BufferAddress at, Type result, Values words = {});

/// A resource is a pointer in name only. From here on it is four dwords.
void spellOutBufferResources(Context& context);

/// For a Visitor: what replaces the call, or kNoValue unless it is a buffer intrinsic that burin has for these types.
Value lowerBufferCall(Builder& builder, Value call, const Chip& chip, const Demand& demand);

/// amd.buffer_read and amd.buffer_write.
void selectBuffer(Selector& selector, const Inst& inst);

// What images share with buffers.

/// The flags of a MachineInst, from the last argument of an intrinsic.
uint16_t cachePolicyFlags(const Chip& chip, Opcode opcode, uint64_t policy);
/// Whether what the intrinsic loads or stores is up to four channels that a format can be converted to.
bool hasChannels(const TypeTable& types, const Function& intrinsic);
/// How many of its first `count` lanes a formatted store must give; the hardware fills in the others.
unsigned lanesToStore(Builder& builder, const Inst& call, const Chip& chip, Value data, unsigned count);
/// After the access has been appended.
void waitIfVolatile(Selector& selector, const MachineInst& access);

} // namespace burin::amdgpu
