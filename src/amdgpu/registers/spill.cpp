#include "amdgpu/registers/spill.h"

#include "amdgpu/constants.h"
#include "amdgpu/memory_ops.h"
#include "amdgpu/registers/reloads.h"
#include "amdgpu/schedule/regions.h"
#include "amdgpu/schedule/support.h"

#include <algorithm>
#include <map>

namespace burin::amdgpu {
namespace {

constexpr uint32_t kNoSlot = ~0U;
constexpr unsigned kTransferDwords = kWidestTransfer / 4;
/// Spilled scalars may take one in so many of the vector registers.
constexpr unsigned kLaneShare = 4;

/// Whether it is one of the instructions with which transferFrame puts an offset into the spare registers.
bool preparesOffset(const Chip& chip, const MachineInst& inst) {
  const auto isSpare = [&](Operand operand) {
    return operand.isRegister() && (operand.id == spareSgpr(chip) || operand.id == spareSgpr(chip) + 1);
  };
  return info(inst.opcode).isScalarAlu() && std::ranges::any_of(inst.all(), isSpare);
}

} // namespace

void transferFrame(MachineFunction& machine, Operand registers, uint32_t offset, bool loads,
                   std::vector<MachineInst>& out) {
  const bool isKernel = machine.source->attributes.isKernel;
  for (unsigned done = 0; done < registers.size; done += kTransferDwords) {
    const Operand piece = registers.part(done, std::min(registers.size - done, kTransferDwords));
    auto at = static_cast<int32_t>(offset + done * 4);
    Operand base = isKernel ? Operand() : convention::kFrameBase;
    const Chip& chip = *machine.target->chip;
    const bool needsRegister = !chip.globalOffsets.contains(at) || (isKernel && !chip.has(Chip::kBareScratchOffsets));
    if (needsRegister) {
      const Operand far = Operand::ofRegister(spareSgpr(chip)), wasSet = Operand::ofRegister(spareSgpr(chip) + 1);
      if (isKernel) {
        out.push_back({Opcode::s_mov_b32, {far}, {constant32(at)}});
      } else { // SCC may be live, so it is saved round the sum
        out.push_back({Opcode::s_cselect_b32, {wasSet}, {inlineInteger(1), inlineInteger(0)}});
        out.push_back({Opcode::s_add_i32, {far}, {base, constant32(at)}});
        out.push_back({Opcode::s_cmp_lg_u32, {}, {wasSet, inlineInteger(0)}});
      }
      machine.resources.sgprCount = std::max(machine.resources.sgprCount, wasSet.id + 1);
      base = far;
      at = 0;
    }
    if (loads)
      out.push_back({loadOps(piece.size * 4).scratch, {piece}, {Operand(), Operand(), base}, at});
    else
      out.push_back({storeOps(piece.size * 4).scratch, {}, {Operand(), piece, base}, at});
  }
}

void transferFrameInLanes(MachineFunction& machine, int lanes, Operand saved, Operand registers, uint32_t offset,
                          bool loads, std::vector<MachineInst>& out) {
  const Operand exec = Operand::ofRegister(reg::kExec, saved.size);
  const Opcode move = saved.size == 1 ? Opcode::s_mov_b32 : Opcode::s_mov_b64;
  out.push_back({move, {saved}, {exec}});
  out.push_back({move, {exec}, {inlineInteger(lanes, saved.size)}});
  transferFrame(machine, registers, offset, loads, out);
  out.push_back({move, {exec}, {saved}});
}

Spiller::Spiller(MachineFunction& machine, unsigned vgprLimit)
    : machine_(machine),
      laneLimit_((vgprLimit - std::min(firstLaneVgpr(), vgprLimit)) / kLaneShare * machine.target->waveSize) {}

Spiller::Constants Spiller::takeConstants(LiveRanges& ranges, std::vector<uint32_t>& bundles) const {
  Constants constants;
  for (const uint32_t bundle : bundles) constants[bundle].resize(machine_.temps[bundle].size);
  for (const MachineBlock& block : machine_.blocks) {
    for (const MachineInst& inst : block.insts) {
      for (const Operand result : inst.results()) {
        if (!result.isTemp()) continue;
        const auto [bundle, offset] = ranges.placeOf(result);
        const auto found = constants.find(bundle);
        if (found == constants.end()) continue;
        Operand& held = found->second[offset];
        if (inst.opcode == Opcode::p_copy && inst.source(0).isConstant() && (held.isNone() || held == inst.source(0)))
          held = inst.source(0);
        else
          constants.erase(found);
      }
    }
  }
  std::erase_if(bundles, [&](uint32_t bundle) { return constants.count(bundle); });
  return constants;
}

uint32_t Spiller::addSlot(bool isVector, unsigned size) {
  if (!isVector && lanes_ + size <= laneLimit_) return std::exchange(lanes_, lanes_ + size);
  if (!isVector) {
    lanes_ = laneLimit_;
    hasOverflowed_ = true;
  }
  uint32_t& bytes = machine_.resources.scratchBytes;
  return laneLimit_ + std::exchange(bytes, bytes + 4 * size) / 4;
}

/// Bundles of one size share a slot if one ends before the other starts.
void Spiller::assignSlots(const LiveRanges& ranges, std::vector<uint32_t>& bundles) {
  slots_.assign(machine_.temps.size(), kNoSlot);
  if (bundles.empty()) return;
  const bool isVector = machine_.temps[bundles[0]].isVector;
  std::ranges::stable_sort(bundles, {}, [&](uint32_t bundle) { return ranges.hull(bundle).start; });
  std::multimap<std::pair<unsigned, uint32_t>, uint32_t> busy; // (size, end) -> slot
  for (const uint32_t bundle : bundles) {
    const unsigned size = machine_.temps[bundle].size;
    const Segment hull = ranges.hull(bundle);
    const auto oldest = busy.lower_bound({size, 0});
    if (oldest != busy.end() && oldest->first <= std::pair(size, hull.start)) { // of this size, and ended
      slots_[bundle] = oldest->second;
      busy.erase(oldest);
    } else {
      slots_[bundle] = addSlot(isVector, size);
    }
    busy.insert({{size, hull.end}, slots_[bundle]});
    (isVector ? machine_.resources.vgprSpills : machine_.resources.sgprSpills) += size;
  }
}

void Spiller::transfer(std::vector<MachineInst>& out, Operand temp, uint32_t slot, bool loads) {
  if (temp.isVector()) return transferFrame(machine_, temp, (slot - laneLimit_) * 4, loads, out);
  const unsigned waveSize = machine_.target->waveSize;
  const bool isInFrame = slot >= laneLimit_;
  for (unsigned i = 0; i < temp.size; ++i) {
    // On its way to or from the frame, a scalar passes through the lane after the last that can be given out.
    const unsigned place = std::min(slot + i, laneLimit_), offset = (slot + i - place) * 4;
    const Operand holder = Operand::ofRegister(reg::kVgpr0 + firstLaneVgpr() + place / waveSize);
    const Operand lane = inlineInteger(place % waveSize);
    if (!loads) out.push_back({Opcode::v_writelane_b32, {holder}, {temp.part(i), lane}});
    if (isInFrame) { // any lanes may be active, or none, so the first is chosen
      const Operand savedExec = machine_.addTemp(false, machine_.target->laneMaskSize());
      transferFrameInLanes(machine_, 1, savedExec, holder, offset, loads, out);
    }
    if (loads) out.push_back({Opcode::v_readlane_b32, {temp.part(i)}, {holder, lane}});
  }
}

void Spiller::spill(LiveRanges& ranges, std::vector<uint32_t> bundles, Headroom headroom) {
  const Constants constants = takeConstants(ranges, bundles);
  assignSlots(ranges, bundles);
  // Temporaries that this very call has made have no live ranges.
  const auto isOld = [&](Operand operand) { return operand.isTemp() && operand.id < slots_.size(); };
  const auto slotOf = [&](Operand operand) {
    if (!isOld(operand)) return kNoSlot;
    const auto [bundle, offset] = ranges.placeOf(operand);
    return slots_[bundle] == kNoSlot ? kNoSlot : slots_[bundle] + offset;
  };
  const auto renew = [&](Operand& operand) {
    const Operand fresh = machine_.addTemp(operand.isVector(), operand.size);
    operand = fresh.withModifiersOf(operand);
    return fresh;
  };

  const auto constantsOf = [&](Operand operand) -> std::span<const Operand> {
    if (!isOld(operand) || constants.empty()) return {};
    const auto [bundle, offset] = ranges.placeOf(operand);
    const auto found = constants.find(bundle);
    return found == constants.end() ? std::span<const Operand>()
                                    : std::span(found->second).subspan(offset, operand.size);
  };

  struct Reload {
    uint32_t before; // an index into `out`
    Operand temp;
    uint32_t slot;
  };
  Reloads reloads(std::move(headroom));
  std::vector<Reload> loads;
  std::vector<MachineInst> out, stores;
  std::vector<uint32_t> starts; // in `out`, of what each instruction has become
  for (BlockId id = 0; id < machine_.blocks.size(); ++id) {
    MachineBlock& block = machine_.blocks[id];
    out.clear();
    starts.clear();
    loads.clear();
    reloads.cut(ranges.blockStart(id));
    for (MachineInst inst : block.insts) {
      const uint32_t position = ranges.blockStart(id) + starts.size();
      // A reload may need the spare registers too, so none comes between an earlier round's offset and its access.
      starts.push_back(!out.empty() && preparesOffset(*machine_.target->chip, out.back()) ? starts.back() : out.size());
      const uint32_t copiedTo = inst.opcode == Opcode::p_copy ? slotOf(inst.operands[0]) : kNoSlot;
      const bool changesNothing =
          copiedTo != kNoSlot && (inst.source(0).isNone() || slotOf(inst.source(0)) == copiedTo);
      if (changesNothing) continue;
      if (inst.resultCount && !constantsOf(inst.operands[0]).empty()) continue; // each reader makes it again
      // A source that stands twice is made once: it may take only one place on the constant bus.
      for (unsigned first = 0; first < inst.sourceCount; ++first) {
        const Operand source = inst.source(first);
        const std::span<const Operand> held = constantsOf(source);
        if (held.empty()) continue;
        const Operand fresh = renew(inst.source(first));
        for (unsigned i = 0; i < fresh.size; ++i) out.push_back({Opcode::p_copy, {fresh.part(i)}, {held[i]}});
        for (Operand& later : inst.sources().subspan(first + 1))
          if (later.withModifiersOf(source) == source) later = fresh.withModifiersOf(later);
      }
      // What is updated in place must be in registers of its own, and the same as the result's.
      for (Operand& source : inst.sources()) {
        const uint32_t slot = slotOf(source);
        if (slot == kNoSlot) continue;
        const bool isUpdated = inst.isInPlace() && &source == &inst.sources().back();
        if (const Operand held = isUpdated ? Operand() : reloads.reuse(slot, source.size, position); held.isTemp()) {
          source = held.withModifiersOf(source);
          continue;
        }
        // One dword of a tuple brings its neighbours, which are likely to be read next.
        const auto [bundle, offset] = ranges.placeOf(source);
        const unsigned following = std::min(machine_.temps[bundle].size - offset, kTransferDwords);
        const bool widens = source.size == 1 && !isUpdated && reloads.isFree(position, following);
        const Operand fresh = machine_.addTemp(source.isVector(), widens ? following : source.size);
        source = fresh.part(0, source.size).withModifiersOf(source);
        const uint32_t loadedAt = reloads.add(fresh, slot, position);
        loads.push_back({starts[loadedAt - ranges.blockStart(id)], fresh, slot});
      }
      stores.clear();
      for (Operand& result : inst.results()) {
        const uint32_t slot = slotOf(result);
        if (slot == kNoSlot) continue;
        const Operand fresh = renew(result);
        transfer(stores, fresh, slot, /*loads=*/false);
        reloads.stored(fresh, slot, position);
      }
      if (isBoundary(inst) && !ordersMemory(inst)) reloads.cut(position + 1);
      out.push_back(inst);
      out.insert(out.end(), stores.begin(), stores.end());
    }
    std::ranges::stable_sort(loads, {}, &Reload::before);
    block.insts.clear();
    auto load = loads.begin();
    for (uint32_t index = 0; index < out.size(); ++index) {
      for (; load != loads.end() && load->before == index; ++load)
        transfer(block.insts, load->temp, load->slot, /*loads=*/true);
      block.insts.push_back(out[index]);
    }
  }
}

} // namespace burin::amdgpu
