// How an access or a fence gets its ordering: waits, write-backs and invalidations.
#pragma once

#include "amdgpu/cache_policy.h"
#include "amdgpu/select/emitter.h"

namespace burin::amdgpu {

/// What must come before the instructions of an access, and what after.
void orderBefore(Emitter& emitter, const Access& access, AccessKind kind);
void orderAfter(Emitter& emitter, const Access& access, AccessKind kind);

} // namespace burin::amdgpu
