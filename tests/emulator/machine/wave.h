// One wave's registers, and the loads that it has in flight.
#pragma once

#include "machine/chip.h"
#include "machine/instruction.h"
#include "machine/memory.h"
#include "machine/visibility.h"

namespace burin::emulator {

/// Loads take effect at once, so this alone notices a missing wait.
class PendingLoads {
public:
  /// Faults if the instruction reads or overwrites a register that a load may still be writing.
  void check(const Instruction& instruction) const;
  /// Counts the instruction's events and applies its waits. Only the events in `writers` bring results.
  void record(const Instruction& instruction, u8 writers);
  void checkRegister(unsigned number, const char* verb, const Instruction* overwriter = nullptr) const;
  u32 issued(Counter counter) const { return issued_[counter]; }
  u32 finished(Counter counter) const { return finished_[counter]; }

private:
  /// Events are numbered from 1 in each queue. Scalar loads, being unordered, have a queue of their own.
  static constexpr unsigned kScalarQueue = CounterCount;
  static unsigned queueOf(unsigned event) { return event == ScalarEvent ? kScalarQueue : unsigned{counterOf(event)}; }
  std::array<u32, CounterCount + 1> issued_{}, finished_{};
  std::array<std::array<u32, EventCount>, kRegisterCount> awaited_{};
};

/// The MODE register.
struct Mode {
  u32 bits = 0;
  unsigned rounding(bool single) const { return field(bits, single ? 0 : 2, 2); }
  bool keepsInputDenormals(bool single) const { return bit(bits, single ? 4 : 6); }
  bool keepsOutputDenormals(bool single) const { return bit(bits, single ? 5 : 7); }
  bool clampsNanToZero() const { return bit(bits, 8); }
  bool ieee() const { return bit(bits, 9); }
};

class Wave {
public:
  enum class State : u8 { Running, Yielded, AtBarrier, Ended };

  /// Registers and scratch start as garbage.
  Wave(const Chip& chip, Memory& memory, std::span<u8> lds, unsigned vgprCount, u32 scratchBytes, Random& garbage);

  void execute(const Instruction& instruction);

  u64 allLanes() const { return lowBits(chip.waveSize); }
  u64 exec() const { return readAs<u64>(&scalars[kExec]) & allLanes(); }
  SetBits activeLanes() const { return {exec()}; }

  /// A vector register's lanes, by its number among all registers.
  u32* vector(unsigned number) { return &vectors_[(number - kFirstVgpr) * chip.waveSize]; }
  /// For a register that the instruction's text does not name.
  void checkAccess(unsigned number, const char* verb) const;
  /// For each access to memory that other waves can reach.
  void noteAccess(const u8* bytes, unsigned size, Access kind);
  void releaseVgprs() { vgprCount_ = 0; }

  /// Up to 64 bits of a register or constant, with no modifier applied.
  u64 read(const Operand& operand, unsigned lane = 0);
  void write(const Operand& operand, u64 value, unsigned lane = 0);

  std::span<u8> scratch(unsigned lane) {
    return std::span(scratch_).subspan(size_t{lane} * scratchBytes_, scratchBytes_);
  }

  const Chip& chip;
  Memory& memory;
  std::span<u8> lds;
  u64 codeBase = 0; ///< Where the code object is loaded.
  u64 pc = 0;       ///< The next instruction, as an address in the code object.
  State state = State::Running;
  Mode mode;
  bool scc;
  std::array<u32, kFirstVgpr> scalars;
  u8 eventsReached = 0; ///< Which of its two counters a flat load really depends on.
  u64 executed = 0;
  PendingStores pendingStores;
  UnpublishedStores* unpublished = nullptr; ///< The work-group's; null if it has no other wave.

private:
  void checkAllocated(unsigned number) const;

  unsigned vgprCount_;
  u32 scratchBytes_;
  std::vector<u32> vectors_;
  std::vector<u8> scratch_;
  PendingLoads pending_;
};

} // namespace burin::emulator
