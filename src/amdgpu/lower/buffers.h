// Buffers: memory reached through a resource descriptor, which the hardware checks each access against.
#pragma once

#include "amdgpu/immediates.h"
#include "amdgpu/lower/demand.h"
#include "ir/builder.h"
#include "passes/context.h"

namespace burin::amdgpu {

/// What a resource is once it is spelled out, and the integer that has its bits.
inline constexpr Type kResource = kI32.withLanes(4), kResourceBits = Type::integer(128);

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

// What images share with buffers.

/// Whether it is the result of a load that reports failures: a struct of the data and an i32.
bool isDataAndStatus(const TypeTable& types, Type type);
/// Whether what the intrinsic loads or stores is up to four channels that a format can be converted to.
bool hasChannels(const TypeTable& types, const Function& intrinsic);
/// How many of its first `count` lanes a formatted store must give; the hardware fills in the others.
unsigned lanesToStore(Builder& builder, const Inst& call, const Chip& chip, Value data, unsigned count);

} // namespace burin::amdgpu
