#include "amdgpu/registers/spill.h"

#include "amdgpu/constants.h"
#include "amdgpu/select/memory_ops.h"

#include <algorithm>
#include <map>

namespace burin::amdgpu {
namespace {

constexpr uint32_t kNoSlot = ~0U;

} // namespace

void transferFrame(const MachineFunction& machine, Operand registers, uint32_t offset, bool loads,
                   std::vector<MachineInst>& out) {
  const bool isKernel = machine.source->attributes.isKernel;
  for (unsigned done = 0; done < registers.size; done += 4) {
    const Operand piece = registers.part(done, std::min(registers.size - done, 4U));
    auto at = static_cast<int32_t>(offset + done * 4);
    Operand base = isKernel ? Operand() : convention::kFrameBase;
    if (!machine.target->chip->scratchOffsets.contains(at)) {
      const Operand far = Operand::ofRegister(spareSgpr(*machine.target->chip)),
                    wasSet = Operand::ofRegister(spareSgpr(*machine.target->chip) + 1);
      if (isKernel) {
        out.push_back({Opcode::s_mov_b32, {far}, {constant32(at)}});
      } else { // SCC may be live
        out.push_back({Opcode::s_cselect_b32, {wasSet}, {inlineInteger(1), inlineInteger(0)}});
        out.push_back({Opcode::s_add_i32, {far}, {base, constant32(at)}});
        out.push_back({Opcode::s_cmp_lg_u32, {}, {wasSet, inlineInteger(0)}});
      }
      base = far;
      at = 0;
    }
    if (loads)
      out.push_back({loadOps(piece.size * 4).scratch, {piece}, {Operand(), Operand(), base}, at});
    else
      out.push_back({storeOps(piece.size * 4).scratch, {}, {Operand(), piece, base}, at});
  }
}

/// Bundles of one size share a slot if one ends before the other starts.
void Spiller::assignSlots(const LiveRanges& ranges, std::vector<uint32_t>& bundles) {
  const bool isVector = machine_.temps[bundles[0]].isVector;
  uint32_t next = isVector ? machine_.resources.scratchBytes / 4 : lanes_;
  std::ranges::stable_sort(bundles, {}, [&](uint32_t bundle) { return ranges.hull(bundle).start; });
  std::multimap<std::pair<unsigned, uint32_t>, uint32_t> busy; // (size, end) -> slot
  slots_.assign(machine_.temps.size(), kNoSlot);
  for (const uint32_t bundle : bundles) {
    const unsigned size = machine_.temps[bundle].size;
    const Segment hull = ranges.hull(bundle);
    const auto oldest = busy.lower_bound({size, 0});
    if (oldest != busy.end() && oldest->first.first == size && oldest->first.second <= hull.start) {
      slots_[bundle] = oldest->second;
      busy.erase(oldest);
    } else {
      slots_[bundle] = std::exchange(next, next + size);
    }
    busy.insert({{size, hull.end}, slots_[bundle]});
    (isVector ? machine_.resources.vgprSpills : machine_.resources.sgprSpills) += size;
  }
  if (isVector)
    machine_.resources.scratchBytes = next * 4;
  else
    lanes_ = next;
}

void Spiller::transfer(std::vector<MachineInst>& out, Operand temp, uint32_t slot, bool loads) {
  const unsigned waveSize = machine_.target->waveSize;
  for (unsigned i = 0; !temp.isVector() && i < temp.size; ++i) {
    const Operand holder = Operand::ofRegister(reg::kVgpr0 + firstLaneVgpr() + (slot + i) / waveSize);
    const Operand lane = inlineInteger((slot + i) % waveSize);
    if (loads)
      out.push_back({Opcode::v_readlane_b32, {temp.part(i)}, {holder, lane}});
    else
      out.push_back({Opcode::v_writelane_b32, {holder}, {temp.part(i), lane}});
  }
  if (temp.isVector()) transferFrame(machine_, temp, slot * 4, loads, out);
}

void Spiller::spill(LiveRanges& ranges, std::vector<uint32_t> bundles) {
  assignSlots(ranges, bundles);
  const auto slotOf = [&](Operand operand) {
    if (!operand.isTemp()) return kNoSlot;
    const auto [bundle, offset] = ranges.placeOf(operand);
    return slots_[bundle] == kNoSlot ? kNoSlot : slots_[bundle] + offset;
  };
  const auto renew = [&](Operand& operand) {
    const Operand fresh = machine_.addTemp(operand.isVector(), operand.size);
    operand = {fresh.id, fresh.kind, fresh.size, 0, operand.modifiers};
    return fresh;
  };

  std::vector<MachineInst> out, stores;
  for (MachineBlock& block : machine_.blocks) {
    out.clear();
    for (MachineInst inst : block.insts) {
      if (const uint32_t to = inst.opcode == Opcode::p_copy ? slotOf(inst.operands[0]) : kNoSlot; to != kNoSlot)
        if (inst.source(0).isNone() || slotOf(inst.source(0)) == to) continue;
      // A source that stands twice is loaded once: it may take only one place on the constant bus.
      llvm::SmallVector<std::pair<uint32_t, Operand>, MachineInst::kMaxOperands> loaded;
      for (Operand& source : inst.sources()) {
        const uint32_t slot = slotOf(source);
        if (slot == kNoSlot) continue;
        const auto* same = std::ranges::find_if(
            loaded, [&](const auto& load) { return load.first == slot && load.second.size == source.size; });
        if (same != loaded.end())
          source = {same->second.id, source.kind, source.size, 0, source.modifiers};
        else
          transfer(out, loaded.emplace_back(slot, renew(source)).second, slot, true);
      }
      stores.clear();
      for (Operand& result : inst.results())
        if (const uint32_t slot = slotOf(result); slot != kNoSlot) transfer(stores, renew(result), slot, false);
      out.push_back(inst);
      out.insert(out.end(), stores.begin(), stores.end());
    }
    block.insts = out;
  }
}

} // namespace burin::amdgpu
