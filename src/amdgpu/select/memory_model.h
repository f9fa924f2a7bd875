// How an access or a fence gets its ordering and its scope: cache bits, waits, write-backs and invalidations. It
// follows the tables of AMDGPUUsage, "Memory Model", for GFX942, GFX10-GFX11 and GFX12.
#pragma once

#include "amdgpu/select/emitter.h"
#include "ir/access.h"

namespace burin::amdgpu {

enum class AccessKind : uint8_t { Load, Store, Update, Fence };

/// The cache bits of MachineInst::flags.
uint16_t cacheBits(const Subtarget& target, const Access& access, AccessKind kind);

/// What must come before the instructions of an access, and what after.
void orderBefore(Emitter& emitter, const Access& access, AccessKind kind);
void orderAfter(Emitter& emitter, const Access& access, AccessKind kind);

/// Only a work-group can see LDS, and only one lane private memory, whatever scope an access names.
Access withNarrowestScope(Access access);

} // namespace burin::amdgpu
