#include "amdgpu/schedule/regions.h"

#include "amdgpu/schedule/masked_barriers.h"
#include "amdgpu/schedule/support.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace burin::amdgpu {
namespace {

/// Longer runs are cut, which bounds the lists of ready instructions.
constexpr uint32_t kMaxRegion = 16384;
/// There is nothing to gain in a shorter one.
constexpr uint32_t kMinRegion = 3;

/// Whether it sets M0 for a load to LDS that follows at once.
bool setsLdsAddress(std::span<const MachineInst> insts, uint32_t index) {
  return writesPairOf(insts[index], reg::kM0) && index + 1 < insts.size() &&
         info(insts[index + 1].opcode).has(OpcodeInfo::ToLds);
}

/// Whether M0 is ever set for an instruction that the scheduler may part from the setting.
bool holdsM0(const MachineFunction& machine) {
  for (const MachineBlock& block : machine.blocks)
    for (uint32_t index = 0; index < block.insts.size(); ++index)
      if (llvm::is_contained(block.insts[index].results(), Operand::ofRegister(reg::kM0)) &&
          !setsLdsAddress(block.insts, index))
        return true;
  return false;
}

/// Whether it stays where it is, and so ends a region.
bool isFixed(const MachineFunction& machine, std::span<const MachineInst> insts, uint32_t index,
             std::optional<bool>& isM0Held) {
  const MachineInst& inst = insts[index];
  // Phis and lane masks are written more than once, and what arrives in a register should leave it soon.
  const auto isRewritten = [&](Operand operand) {
    return operand.isTemp() && machine.temps[operand.id].kind != Temp::Kind::Single;
  };
  if (std::ranges::any_of(inst.all(), isRewritten) || (inst.opcode == Opcode::p_copy && inst.source(0).isRegister()))
    return true;
  if (inst.opcode == Opcode::p_indexed) { // it will overwrite M0
    if (!isM0Held) isM0Held = holdsM0(machine);
    return *isM0Held;
  }
  return isBoundary(inst) && !ordersMemory(inst) && !isMaskedBarrier(inst) && !setsLdsAddress(insts, index);
}

} // namespace

Slots::Slots(const MachineFunction& machine)
    : ranges_(machine), firsts_(machine.temps.size()), pressures_(ranges_.positionCount() + 1) {
  ranges_.coalesce();
  for (uint32_t id = 0; id < firsts_.size(); ++id) {
    const auto [bundle, offset] = ranges_.placeOf({id, Operand::Kind::VectorTemp});
    firsts_[id] = ranges_.firstDword(bundle) + offset;
    const Temp& temp = machine.temps[id];
    if (bundle != id) continue; // each bundle counts once
    for (unsigned dword = 0; dword < temp.size; ++dword) {
      for (const Segment& segment : ranges_.segments(id, dword)) {
        ++pressures_[segment.start][temp.isVector];
        --pressures_[segment.end][temp.isVector];
      }
    }
  }
  // So far those are the changes at each position.
  for (size_t position = 1; position < pressures_.size(); ++position)
    for (const unsigned file : {kScalarFile, kVectorFile}) pressures_[position][file] += pressures_[position - 1][file];
}

uint32_t endOfGroup(std::span<const MachineInst> insts, uint32_t first) {
  uint32_t end = first + 1;
  for (uint32_t member = first; member < end; ++member) {
    if (setsLdsAddress(insts, member)) end = std::max(end, member + 2);
    const bool writesScc = info(insts[member].opcode).has(OpcodeInfo::WritesScc);
    if (!writesScc && !writesPairOf(insts[member], reg::kVcc)) continue;
    // SCC may have readers until it is written again. VCC has one.
    for (uint32_t next = member + 1; next < insts.size(); ++next) {
      const OpcodeInfo& row = info(insts[next].opcode);
      if (row.has(writesScc ? OpcodeInfo::ReadsScc : OpcodeInfo::ReadsVcc)) end = std::max(end, next + 1);
      if (row.has(writesScc ? OpcodeInfo::WritesScc : OpcodeInfo::ReadsVcc)) break;
      if (!writesScc && isBoundary(insts[next])) { // a call or assembly takes it
        end = std::max(end, next + 1);
        break;
      }
    }
  }
  return end;
}

bool ordersMemory(const MachineInst& inst) {
  using enum Opcode;
  const OpcodeInfo& row = info(inst.opcode);
  if (row.format == Format::Ds || row.isVectorMemory()) return inst.flags & MachineInst::kOrdered;
  return row.format == Format::Cache || inst.opcode == p_wait || inst.opcode == s_barrier ||
         inst.opcode == s_barrier_signal || inst.opcode == s_barrier_wait;
}

std::vector<Region> findRegions(const MachineFunction& machine) {
  std::vector<Region> regions;
  std::optional<bool> isM0Held; // found when first needed
  for (BlockId block = 0; block < machine.blocks.size(); ++block) {
    const std::span<const MachineInst> insts = machine.blocks[block].insts;
    uint32_t first = 0;
    const auto close = [&](uint32_t end, uint32_t next) {
      if (end - first >= kMinRegion) regions.push_back({block, first, end});
      first = next;
    };
    for (uint32_t index = 0, end = 0; index < insts.size(); index = end) {
      end = endOfGroup(insts, index);
      bool stays = false;
      for (uint32_t member = index; member < end; ++member) stays = stays || isFixed(machine, insts, member, isM0Held);
      if (stays) close(index, end);
      if (end - first > kMaxRegion) close(end, end);
    }
    close(insts.size(), 0);
  }
  return regions;
}

void applyOrder(MachineFunction& machine, const Slots& slots, Region region, std::span<const uint32_t> order) {
  std::vector<MachineInst>& insts = machine.blocks[region.block].insts;
  const auto keyOf = [](Operand temp, unsigned dword) { return uint64_t{temp.id} << 8 | (temp.offset + dword); };
  llvm::SmallDenseMap<uint64_t, uint32_t, 32> waiting; // the free copies, by what they write
  llvm::SmallVector<uint32_t, 32> copies, wanted;
  for (uint32_t index = region.first; index < region.end; ++index) {
    if (!slots.isFreeCopy(insts[index])) continue;
    copies.push_back(index);
    waiting[keyOf(insts[index].operands[0], 0)] = index;
  }

  std::vector<MachineInst> out;
  out.reserve(region.end - region.first);
  const auto want = [&](Operand temp) {
    for (unsigned dword = temp.isTemp() ? temp.size : 0; dword-- > 0 && !waiting.empty();) {
      const auto found = waiting.find(keyOf(temp, dword));
      if (found == waiting.end()) continue;
      wanted.push_back(found->second);
      waiting.erase(found);
    }
  };
  // A copy may be of a copy, so all that are wanted go in their first order.
  const auto emitWanted = [&] {
    for (size_t i = 0; i < wanted.size(); ++i) want(insts[wanted[i]].source(0));
    std::ranges::sort(wanted);
    for (const uint32_t index : wanted) out.push_back(insts[index]);
    wanted.clear();
  };
  for (const uint32_t index : order) {
    for (const Operand source : insts[index].sources()) want(source);
    emitWanted();
    out.push_back(insts[index]);
  }
  for (const uint32_t index : copies) want(insts[index].operands[0]);
  emitWanted();
  std::ranges::copy(out, insts.begin() + region.first);
}

} // namespace burin::amdgpu
