#include "amdgpu/select/memory_model.h"

#include "amdgpu/spaces.h"

namespace burin::amdgpu {
namespace {

constexpr int kWaitForAll = kWaitVectorLoads | kWaitVectorStores | kWaitLdsAndScalar;

void wait(Emitter& e, int kinds) { e.append({Opcode::p_wait, {}, {}, kinds}); }
void control(Emitter& e, Opcode opcode, Scope scope) {
  if (opcode != Opcode::none) e.append({opcode, {}, {}}).flags = scopeBits(*e.machine.target, scope, AccessKind::Fence);
}

bool ordersLdsAlone(const Access& access, AccessKind kind) {
  return (access.oneSpace || kind == AccessKind::Fence) && access.space == space::kLocal;
}

int kindsToAwait(const Emitter& e, const Access& access, AccessKind kind) {
  const int kinds = e.chip.has(Chip::kGroupSharesCache) && !crossesComputeUnits(*e.machine.target, access.scope)
                        ? kWaitLdsAndScalar
                        : kWaitForAll;
  if (kind != AccessKind::Fence || access.space == space::kFlat) return kinds;
  return access.space == space::kLocal ? kWaitLdsAndScalar : kinds & ~kWaitLdsAndScalar;
}

} // namespace

void orderBefore(Emitter& e, const Access& access, AccessKind kind) {
  const bool loads = kind == AccessKind::Load;
  if (!(loads ? access.ordering == Ordering::Sequential : releases(access.ordering)) || access.scope > Scope::Workgroup)
    return;
  const CachePolicy& policy = cachePolicyOf(e.chip);
  if (!loads && !ordersLdsAlone(access, kind) && access.scope <= Scope::Device)
    control(e, access.scope == Scope::System ? policy.writeBackForSystem : policy.writeBackForDevice, access.scope);
  wait(e, kindsToAwait(e, access, kind));
}

void orderAfter(Emitter& e, const Access& access, AccessKind kind) {
  if (access.isVolatile && kind <= AccessKind::Store)
    wait(e, kind == AccessKind::Load ? kWaitVectorLoads : kWaitVectorStores);
  if (kind == AccessKind::Store || !acquires(access.ordering) || access.scope > Scope::Workgroup) return;
  wait(e, kind == AccessKind::Fence ? kindsToAwait(e, access, kind) : kWaitForAll);
  if (!crossesComputeUnits(*e.machine.target, access.scope) || ordersLdsAlone(access, kind)) return;
  const CachePolicy& policy = cachePolicyOf(e.chip);
  if (access.scope == Scope::System) control(e, policy.invalidateSystem, access.scope);
  if (access.scope <= Scope::Device) control(e, policy.invalidateDevice, access.scope);
  control(e, policy.invalidateGroup, access.scope);
}

} // namespace burin::amdgpu
