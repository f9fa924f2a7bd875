#include "amdgpu/select/memory_model.h"

#include "amdgpu/spaces.h"

namespace burin::amdgpu {
namespace {

constexpr int kWaitForAll = kWaitVectorLoads | kWaitVectorStores | kWaitLdsAndScalar;

void wait(Emitter& e, int kinds) { e.append({Opcode::p_wait, {}, {}, kinds}); }
void controlCache(Emitter& e, Opcode opcode, Scope scope) {
  if (opcode != Opcode::none) e.append({opcode, {}, {}}).flags = scopeBits(*e.machine.target, scope, AccessKind::Fence);
}

// Scopes go from the widest to the narrowest.
bool reachesOtherWaves(Scope scope) { return scope <= Scope::Workgroup; }
bool reachesOtherGroups(Scope scope) { return scope <= Scope::Device; }

bool ordersLdsAlone(const Access& access, AccessKind kind) {
  return (access.oneSpace || kind == AccessKind::Fence) && access.space == space::kLocal;
}

int kindsToAwait(const Emitter& e, const Access& access, AccessKind kind) {
  // Within one compute unit, such a cache serves vector accesses in order.
  const bool keepsOrder = e.chip.has(Chip::kGroupSharesCache) && !crossesComputeUnits(*e.machine.target, access.scope);
  const int kinds = keepsOrder ? kWaitLdsAndScalar : kWaitForAll;
  const bool coversOneSpace = kind == AccessKind::Fence && access.space != space::kFlat;
  if (!coversOneSpace) return kinds;
  return access.space == space::kLocal ? kWaitLdsAndScalar : kinds & ~kWaitLdsAndScalar;
}

} // namespace

void orderBefore(Emitter& e, const Access& access, AccessKind kind) {
  const bool loads = kind == AccessKind::Load;
  const bool followsEarlier = loads ? access.ordering == Ordering::Sequential : releases(access.ordering);
  if (!followsEarlier || !reachesOtherWaves(access.scope)) return;
  const CachePolicy& policy = cachePolicyOf(e.chip);
  if (!loads && !ordersLdsAlone(access, kind) && reachesOtherGroups(access.scope))
    controlCache(e, access.scope == Scope::System ? policy.writeBackForSystem : policy.writeBackForDevice,
                 access.scope);
  wait(e, kindsToAwait(e, access, kind));
}

void orderAfter(Emitter& e, const Access& access, AccessKind kind) {
  if (access.isVolatile && (kind == AccessKind::Load || kind == AccessKind::Store))
    wait(e, kind == AccessKind::Load ? kWaitVectorLoads : kWaitVectorStores);
  if (kind == AccessKind::Store || !acquires(access.ordering) || !reachesOtherWaves(access.scope)) return;
  wait(e, kind == AccessKind::Fence ? kindsToAwait(e, access, kind) : kWaitForAll);
  if (!crossesComputeUnits(*e.machine.target, access.scope) || ordersLdsAlone(access, kind)) return;
  const CachePolicy& policy = cachePolicyOf(e.chip);
  if (access.scope == Scope::System) controlCache(e, policy.invalidateSystem, access.scope);
  if (reachesOtherGroups(access.scope)) controlCache(e, policy.invalidateDevice, access.scope);
  controlCache(e, policy.invalidateGroup, access.scope);
}

} // namespace burin::amdgpu
