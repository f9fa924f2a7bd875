#include "amdgpu/select/memory_model.h"

#include "amdgpu/spaces.h"

namespace burin::amdgpu {
namespace {

constexpr int kWaitForAll = kWaitVectorLoads | kWaitVectorStores | kWaitLdsAndScalar;
constexpr uint16_t kGlc = MachineInst::kGlc, kSlc = MachineInst::kSlc, kDlc = MachineInst::kDlc;
constexpr uint16_t kSc0 = kGlc, kNontemporal = kSlc, kSc1 = kDlc; // CDNA's names
constexpr uint16_t kHintLoadOrStoreOnce = kGlc;                   // RDNA 4's TH_LOAD_NT and TH_STORE_NT

/// In work-group processor mode, or where groups are split, even a work-group spans several compute units and caches.
bool crossesComputeUnits(const Subtarget& target, Scope scope) {
  return scope <= Scope::Device ||
         (scope == Scope::Workgroup && (!target.cuMode || target.has(Subtarget::kSplitGroups)));
}

/// The bits that name a scope, where instructions have them.
uint16_t scopeBits(const Subtarget& target, Scope scope) {
  if (target.chip->isCdna())
    return scope == Scope::System ? kSc0 | kSc1 : scope == Scope::Device ? kSc1 : scope == Scope::Workgroup ? kSc0 : 0;
  return crossesComputeUnits(target, scope) ? (3 - static_cast<unsigned>(scope)) * MachineInst::kScopeUnit : 0;
}

void wait(Emitter& e, int kinds) { e.append({Opcode::p_wait, {}, {}, kinds}); }
void control(Emitter& e, Opcode opcode, Scope scope) {
  e.append({opcode, {}, {}}).flags = scopeBits(*e.machine.target, scope);
}

bool ordersLdsAlone(const Access& access, AccessKind kind) {
  return (access.oneSpace || kind == AccessKind::Fence) && access.space == space::kLocal;
}

/// The waves of a CDNA work-group share a cache, which serves them in order.
int kindsToAwait(const Emitter& e, const Access& access, AccessKind kind) {
  const int kinds =
      e.chip.isCdna() && !crossesComputeUnits(*e.machine.target, access.scope) ? kWaitLdsAndScalar : kWaitForAll;
  if (kind != AccessKind::Fence || access.space == space::kFlat) return kinds;
  return access.space == space::kLocal ? kWaitLdsAndScalar : kinds & ~kWaitLdsAndScalar;
}

} // namespace

uint16_t cacheBits(const Subtarget& target, const Access& access, AccessKind kind) {
  const bool isAtomic = access.ordering != Ordering::None, loads = kind == AccessKind::Load;
  if (target.chip->isa == Isa::Rdna3) {
    if (kind == AccessKind::Update) return 0;
    const uint16_t coherent = loads && isAtomic && crossesComputeUnits(target, access.scope) ? kGlc : 0;
    if (access.isVolatile) return loads ? kGlc | kDlc : kDlc;
    return coherent | (!access.nontemporal ? 0 : loads ? kSlc | kDlc : kGlc | kSlc | kDlc);
  }
  const bool isCdna = target.chip->isCdna();
  // CDNA's updates are all at least the device's, and their sc0 asks for the old value.
  if (kind == AccessKind::Update)
    return !isCdna ? scopeBits(target, access.scope) : access.scope == Scope::System ? kSc1 : 0;
  if (access.isVolatile) return scopeBits(target, Scope::System);
  if (isAtomic) return scopeBits(target, access.scope);
  return !access.nontemporal ? 0 : isCdna ? kNontemporal : kHintLoadOrStoreOnce;
}

Access withNarrowestScope(Access access) {
  if (access.space == space::kLocal) access.scope = std::max(access.scope, Scope::Workgroup);
  if (access.space == space::kPrivate) access.scope = Scope::Thread;
  return access;
}

void orderBefore(Emitter& e, const Access& access, AccessKind kind) {
  const bool loads = kind == AccessKind::Load;
  if (!(loads ? access.ordering == Ordering::Sequential : releases(access.ordering)) || access.scope > Scope::Workgroup)
    return;
  if (!loads && !ordersLdsAlone(access, kind)) {
    if (e.chip.has(Opcode::buffer_wbl2) && access.scope <= Scope::Device) control(e, Opcode::buffer_wbl2, access.scope);
    if (e.chip.has(Opcode::global_wb) && access.scope == Scope::System) control(e, Opcode::global_wb, access.scope);
  }
  wait(e, kindsToAwait(e, access, kind));
}

void orderAfter(Emitter& e, const Access& access, AccessKind kind) {
  if (access.isVolatile && kind <= AccessKind::Store)
    wait(e, kind == AccessKind::Load ? kWaitVectorLoads : kWaitVectorStores);
  if (kind == AccessKind::Store || !acquires(access.ordering) || access.scope > Scope::Workgroup) return;
  wait(e, kind == AccessKind::Fence ? kindsToAwait(e, access, kind) : kWaitForAll);
  if (!crossesComputeUnits(*e.machine.target, access.scope) || ordersLdsAlone(access, kind)) return;
  if (!e.chip.has(Opcode::buffer_gl0_inv))
    return control(e, e.chip.has(Opcode::global_inv) ? Opcode::global_inv : Opcode::buffer_inv, access.scope);
  if (access.scope <= Scope::Device) e.append({Opcode::buffer_gl1_inv, {}, {}});
  e.append({Opcode::buffer_gl0_inv, {}, {}});
}

} // namespace burin::amdgpu
