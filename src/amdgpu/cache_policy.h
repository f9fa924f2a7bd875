// The cache bits of accesses, and the instructions that write caches back and invalidate them.
#pragma once

#include "amdgpu/chip.h"
#include "ir/access.h"

namespace burin::amdgpu {

/// A family's column of cache_policies.def.
struct CachePolicy {
#define POLICY(name, ...) uint16_t name;
#define CONTROL(name, ...) Opcode name;
#include "amdgpu/cache_policies.def"
};
const CachePolicy& cachePolicyOf(const Chip& chip);

enum class AccessKind : uint8_t { Load, Store, Update, Fence };

/// In work-group processor mode, or where groups are split, even a work-group spans several compute units and caches.
bool crossesComputeUnits(const Subtarget& target, Scope scope);

// Each of these gives flags of a MachineInst.

/// For an atomic access of a scope. With Fence, for a write-back or an invalidation.
uint16_t scopeBits(const Subtarget& target, Scope scope, AccessKind kind);
/// For a load, a store or an update of the IR.
uint16_t cacheBits(const Subtarget& target, const Access& access, AccessKind kind);
/// For an intrinsic, from its last argument.
uint16_t cachePolicyFlags(const Chip& chip, Opcode opcode, uint64_t argument);

/// The bit of that argument that makes the access volatile.
inline constexpr uint32_t kVolatileBit = 1U << 31;

/// Only a work-group can see LDS, and only one lane private memory, whatever scope an access names.
Access withNarrowestScope(Access access);

} // namespace burin::amdgpu
