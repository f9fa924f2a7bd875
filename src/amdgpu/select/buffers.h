// Raw buffers: memory reached through a resource descriptor, which the hardware checks each access against.
#pragma once

#include "ir/builder.h"
#include "passes/context.h"

namespace burin::amdgpu {

class Selector;

/// A resource is a pointer in name only. From here on it is four dwords.
void spellOutBufferResources(Context& context);

/// For a Visitor: what replaces the call, or kNoValue unless it is a buffer intrinsic that burin has for these types.
Value lowerBufferCall(Builder& builder, Value call);

/// amd.buffer_read and amd.buffer_write.
void selectBuffer(Selector& selector, const Inst& inst);

} // namespace burin::amdgpu
