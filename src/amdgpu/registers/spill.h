// Moves bundles out of registers: vector ones into scratch memory, and scalar ones into the lanes of vector registers.
// Scalars that would take too many of those go on to scratch memory, through the first lane of one more.
#pragma once

#include "amdgpu/abi.h"
#include "amdgpu/convention.h"
#include "amdgpu/registers/live_ranges.h"

#include <llvm/ADT/DenseMap.h>

namespace burin::amdgpu {

/// The allocator leaves this SGPR and the next alone, for addresses too far for an instruction's offset.
inline unsigned spareSgpr(const Chip& chip) { return chip.sgprs - 2; }

/// A wave owns a multiple of so many VGPRs.
inline constexpr unsigned kVgprBlock = 8;

/// From here on lie the VGPRs that are written in inactive lanes too, and so hold no temporaries: first those of
/// whole-wave code, then those for spilled SGPRs. They come after the work-item ids, or where calls preserve all lanes;
/// and after those that assembly names.
inline unsigned firstReservedVgpr(const MachineFunction& machine) {
  const unsigned itemIds = itemIdRegisters(*machine.target->chip, machine.resources);
  return std::max(machine.hasStack ? convention::kFirstPreservedVgpr : itemIds, machine.namedVgprs);
}

/// Stores or loads vector registers `offset` bytes into the function's frame.
void transferFrame(MachineFunction& machine, Operand registers, uint32_t offset, bool loads,
                   std::vector<MachineInst>& out);

/// The same with EXEC set to `lanes` meanwhile: 1 for the first lane, or -1 for all. `saved` keeps the old EXEC.
void transferFrameInLanes(MachineFunction& machine, int lanes, Operand saved, Operand registers, uint32_t offset,
                          bool loads, std::vector<MachineInst>& out);

/// The vector registers that reloads may take to start early, or to serve several readers: at each position, those from
/// its pressure up to the limit. None if there are no pressures.
struct Headroom {
  std::vector<int> pressures;
  int limit = 0;
};

class Spiller {
public:
  Spiller(MachineFunction& machine, unsigned vgprLimit);

  /// Each write of one of the bundles is then followed by a store, and each read comes after a load, through a new
  /// temporary. One that only ever holds a constant gets that again instead. They are all of one register file.
  void spill(LiveRanges& ranges, std::vector<uint32_t> bundles, Headroom headroom);

  /// The VGPRs that hold spilled SGPRs.
  unsigned firstLaneVgpr() const { return firstReservedVgpr(machine_) + machine_.wholeWaveVgprs; }
  unsigned laneVgprs() const { return llvm::divideCeil(lanes_, machine_.target->waveSize) + hasOverflowed_; }

private:
  /// By bundle, the constant that each dword holds.
  using Constants = llvm::DenseMap<uint32_t, llvm::SmallVector<Operand, 2>>;
  /// Takes out of `bundles` those that only ever hold constants.
  Constants takeConstants(LiveRanges& ranges, std::vector<uint32_t>& bundles) const;
  void assignSlots(const LiveRanges& ranges, std::vector<uint32_t>& bundles);
  uint32_t addSlot(bool isVector, unsigned size);
  void transfer(std::vector<MachineInst>& out, Operand temp, uint32_t slot, bool loads);

  MachineFunction& machine_;
  const uint32_t laneLimit_;    // the most lanes that spilled scalars may take
  std::vector<uint32_t> slots_; // of each bundle: a lane, or from laneLimit_ on a dword of the frame
  uint32_t lanes_ = 0;          // taken so far
  bool hasOverflowed_ = false;  // scalars have gone on to the frame, through one more VGPR
};

} // namespace burin::amdgpu
