// One wave's registers, and the loads that it has in flight.
#pragma once

#include "machine/counters.h"
#include "machine/memory.h"
#include "machine/visibility.h"

#include <optional>

namespace burin::emulator {

class Host;

/// The MODE register.
struct Mode {
  u32 bits = 0;
  unsigned rounding(bool single) const { return field(bits, single ? 0 : 2, 2); }
  bool keepsInputDenormals(bool single) const { return bit(bits, single ? 4 : 6); }
  bool keepsOutputDenormals(bool single) const { return bit(bits, single ? 5 : 7); }
  bool clampsNanToZero() const { return bit(bits, 8); }
  bool ieee() const { return bit(bits, 9); }
};

/// Bytes that an instruction reached in vector memory, LDS or scratch.
struct Touch {
  enum class Segment : u8 { Global, Lds, Scratch };
  Segment segment;
  u8 lane, size;
  u64 address; ///< Within the segment.
};

class Wave {
public:
  enum class State : u8 { Running, Yielded, AtBarrier, Ended };

  /// Registers and scratch start as garbage.
  Wave(const Chip& chip, Memory& memory, std::span<u8> lds, RegisterCounts registers, u32 scratchBytes,
       Random& garbage);

  void execute(const Instruction& instruction);

  u64 allLanes() const { return lowBits(chip.waveSize); }
  u64 exec() const { return readAs<u64>(&scalars[kExec]) & allLanes(); }
  SetBits activeLanes() const { return {exec()}; }

  /// A vector register's lanes, by its number among all registers.
  u32* vector(unsigned number) {
    return &vectors_[size_t{number < kFirstAgpr ? number - kFirstVgpr : number - kFirstAgpr + registers_.vgprs} *
                     chip.waveSize];
  }
  /// For a register that the instruction's text does not name.
  void checkAccess(unsigned number, const char* verb) const;
  /// For each access to memory that other waves can reach.
  void noteAccess(const u8* bytes, unsigned size, Access kind);
  /// For the bytes that a load to LDS writes.
  void noteFill(const u8* bytes, unsigned size);
  void noteTouch(Touch::Segment segment, unsigned lane, unsigned size, u64 address) const {
    if (touches) touches->push_back({segment, u8(lane), u8(size), address});
  }
  void releaseVgprs() { registers_.vgprs = 0; }

  /// Up to 64 bits of a register or constant, with no modifier applied.
  u64 read(const Operand& operand, unsigned lane = 0);
  void write(const Operand& operand, u64 value, unsigned lane = 0);

  std::span<u8> scratch(unsigned lane) {
    return std::span(scratch_).subspan(size_t{lane} * scratchBytes_, scratchBytes_);
  }
  u64 flatScratch() const { return readAs<u64>(chip.isGfx9() ? &scalars[kFlatScratch] : flatScratchSetting.data()); }

  const Chip& chip;
  Memory& memory;
  std::span<u8> lds;
  u64 codeBase = 0; ///< Where the code object is loaded.
  u64 pc = 0;       ///< The next instruction, as an address in the code object.
  State state = State::Running;
  Host* host = nullptr; ///< Takes its interrupts.
  Mode mode;
  bool llcErrata = false; ///< See Program.
  bool scc;
  std::array<u32, kFirstVgpr> scalars;
  u64 scratchStart = 0;                    ///< What FLAT_SCRATCH must hold, unless scratch is architected.
  std::array<u32, 2> flatScratchSetting{}; ///< gfx10's FLAT_SCRATCH, which s_setreg writes.
  u8 eventsReached = 0;                    ///< Which of its two counters a flat load really depends on.
  u8 indexedOperands = 0; ///< gfx9: a bit for each of three sources, then the result, that M0 displaces.
  u64 executed = 0;
  PendingStores pendingStores;
  std::optional<PendingStores> storesAtSignal; ///< From a split barrier's signal until it opens.
  bool storesStayInOrder = false;              ///< Within the work-group, so that a barrier needs no wait for them.
  UnpublishedStores* unpublished = nullptr;    ///< The work-group's; null if it has no other wave.
  std::vector<Touch>* touches = nullptr;       ///< Null unless someone watches.
  bool skipsProducts = false;                  ///< See Launch.

private:
  void checkAllocated(RegisterCounts used) const;
  void run(const Instruction& instruction);
  Instruction displaced(Instruction instruction) const;

  RegisterCounts registers_;
  u32 scratchBytes_;
  std::vector<u32> vectors_;
  std::vector<u8> scratch_;
  PendingLoads pending_;
};

} // namespace burin::emulator
