// Selected code as the scheduler sees it: temporaries that will share registers are one, and blocks are cut into
// regions within which instructions may move.
#pragma once

#include "amdgpu/registers/live_ranges.h"

#include <array>

namespace burin::amdgpu {

/// A number of registers in each file. An operand's `isVector` serves as an index too.
using Pressure = std::array<int, 2>;
inline constexpr unsigned kScalarFile = 0, kVectorFile = 1;

/// Temporaries after coalescing. A slot is one dword of a bundle, and so will be one register.
class Slots {
public:
  explicit Slots(const MachineFunction& machine);

  uint32_t count() const { return ranges_.dwordCount(); }
  /// Of an operand's first dword.
  uint32_t of(Operand temp) const { return firsts_[temp.id] + temp.offset; }
  /// Whether it is a copy that allocation will drop.
  bool isFreeCopy(const MachineInst& inst) const {
    return inst.opcode == Opcode::p_copy && inst.operands[0].isTemp() && inst.source(0).isTemp() &&
           of(inst.operands[0]) == of(inst.source(0));
  }

  uint32_t positionOf(BlockId block, uint32_t index) const { return ranges_.blockStart(block) + index; }
  bool isLiveAt(uint32_t slot, uint32_t position) const { return covers(ranges_.segments(slot), position); }
  Pressure pressureAt(uint32_t position) const { return pressures_[position]; }

private:
  LiveRanges ranges_;
  std::vector<uint32_t> firsts_; // the slot of each temporary
  std::vector<Pressure> pressures_;
};

/// A run of instructions with no branch, call or change of EXEC among them.
struct Region {
  BlockId block;
  uint32_t first, end;
};

std::vector<Region> findRegions(const MachineFunction& machine);

/// The end of the instructions from `first` on that must stay together, since they pass a value in SCC, VCC or M0.
uint32_t endOfGroup(std::span<const MachineInst> insts, uint32_t first);

/// Whether memory accesses keep their side of it. Arithmetic need not.
bool ordersMemory(const MachineInst& inst);

/// Rearranges a region. `order` has the indices of all its instructions but the free copies, which go where they are
/// first needed.
void applyOrder(MachineFunction& machine, const Slots& slots, Region region, std::span<const uint32_t> order);

} // namespace burin::amdgpu
