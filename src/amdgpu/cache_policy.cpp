#include "amdgpu/cache_policy.h"

#include "amdgpu/machine.h"
#include "amdgpu/spaces.h"

namespace burin::amdgpu {
namespace {

constexpr CachePolicy gatherPolicy(Family family) {
  using enum Opcode;
  constexpr uint16_t glc = MachineInst::kGlc, slc = MachineInst::kSlc, dlc = MachineInst::kDlc;
  constexpr uint16_t sc0 = glc, nt = slc, sc1 = dlc, once = glc;
  constexpr uint16_t se = MachineInst::kScopeUnit, dev = 2 * se, sys = 3 * se, all = glc | slc | dlc | sys;
  return {
#define POLICY(name, ...) entryOf<uint16_t>(family, {__VA_ARGS__}),
#define CONTROL(name, ...) entryOf<Opcode>(family, {__VA_ARGS__}),
#include "amdgpu/cache_policies.def"
  };
}

} // namespace

const CachePolicy& cachePolicyOf(const Chip& chip) { return columnOf<gatherPolicy>(chip.family); }

bool crossesComputeUnits(const Subtarget& target, Scope scope) {
  if (scope == Scope::Workgroup) return !target.cuMode || target.has(Subtarget::kSplitGroups);
  return scope == Scope::System || scope == Scope::Device;
}

uint16_t scopeBits(const Subtarget& target, Scope scope, AccessKind kind) {
  const CachePolicy& policy = cachePolicyOf(*target.chip);
  const auto byKind = [&](uint16_t load, uint16_t store, uint16_t update) {
    return kind == AccessKind::Load ? load : kind == AccessKind::Update ? update : store;
  };
  if (scope == Scope::System) return byKind(policy.loadInSystem, policy.storeInSystem, policy.updateInSystem);
  if (scope == Scope::Device) return byKind(policy.loadInDevice, policy.storeInDevice, policy.updateInDevice);
  if (crossesComputeUnits(target, scope))
    return byKind(policy.loadInSplitGroup, policy.storeInSplitGroup, policy.updateInSplitGroup);
  return scope == Scope::Workgroup ? byKind(policy.loadInGroup, policy.storeInGroup, 0) : 0;
}

uint16_t cacheBits(const Subtarget& target, const Access& access, AccessKind kind) {
  const CachePolicy& policy = cachePolicyOf(*target.chip);
  const bool loads = kind == AccessKind::Load;
  if (kind == AccessKind::Update) return scopeBits(target, access.scope, kind);
  if (access.isVolatile) return loads ? policy.volatileLoad : policy.volatileStore;
  if (access.ordering != Ordering::None) return scopeBits(target, access.scope, kind);
  if (access.nontemporal) return loads ? policy.nontemporalLoad : policy.nontemporalStore;
  return 0;
}

uint16_t cachePolicyFlags(const Chip& chip, Opcode opcode, uint64_t argument) {
  constexpr unsigned kGlcBit = 1, kSlcBit = 2, kScopeShift = 3; // in the argument
  const CachePolicy& policy = cachePolicyOf(chip);
  const OpcodeInfo& row = info(opcode);
  const unsigned scope = (argument & policy.scopeArgumentBits) >> kScopeShift;
  unsigned asked = scope * MachineInst::kScopeUnit;
  if (argument & kGlcBit) asked |= MachineInst::kGlc;
  if (argument & kSlcBit) asked |= MachineInst::kSlc;
  if (argument & policy.thirdArgumentBit) asked |= MachineInst::kDlc;
  if (row.format == Format::Smem) return (asked & policy.takenByScalars) | MachineInst::kInvariant;
  if (row.has(OpcodeInfo::Atomic)) return (asked & policy.takenByUpdates) | MachineInst::kOrdered;
  const bool loads = row.has(OpcodeInfo::Load);
  const unsigned taken = loads ? asked : asked & policy.takenByStores;
  if (!(argument & kVolatileBit)) return taken;
  return taken | (loads ? policy.volatileLoad : policy.volatileStore) | MachineInst::kOrdered;
}

Access withNarrowestScope(Access access) {
  // Narrower scopes have higher numbers.
  if (access.space == space::kLocal) access.scope = std::max(access.scope, Scope::Workgroup);
  if (access.space == space::kPrivate) access.scope = Scope::Thread;
  return access;
}

} // namespace burin::amdgpu
