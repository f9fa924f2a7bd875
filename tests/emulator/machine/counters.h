// The wait counters: what each instruction adds to them, and what it waits for.
#pragma once

#include "machine/instruction.h"

namespace burin::emulator {

constexpr bool isOrdered(unsigned event) { return event < ScalarEvent; }

constexpr Counter counterOf(unsigned event, const Chip& chip) {
  if (event == SampleEvent && chip.isGfx12()) return SampleCounter;
  if (event == ScalarEvent) return chip.isGfx12() ? ScalarCounter : LdsCounter;
  return event == LdsEvent ? LdsCounter : LoadCounter;
}

/// As "vmcnt(2)".
std::string waitText(unsigned event, unsigned count, const Chip& chip);

/// Fills in the instruction's events and waits.
void findCounterEffects(Instruction& instruction, const Chip& chip);

/// A wave's loads take effect at once, so this alone notices a missing wait.
class PendingLoads {
public:
  explicit PendingLoads(const Chip& chip) : chip_(chip) {}

  /// Faults if the instruction reads or overwrites a register that a load may still be writing.
  void check(const Instruction& instruction) const;
  /// Counts the instruction's events and applies its waits. Only the events in `writers` bring results.
  void record(const Instruction& instruction, u8 writers);
  void checkRegister(unsigned number, const char* verb, u8 harmlessEvents = 0) const;
  u32 issued(unsigned event) const { return issued_[queueOf(event)]; }
  u32 finished(unsigned event) const { return finished_[queueOf(event)]; }

private:
  /// Events are numbered from 1 in each queue. Ordered ones that share a counter share a queue.
  unsigned queueOf(unsigned event) const {
    return event == SampleEvent && !chip_.isGfx12() ? unsigned{LoadEvent} : event;
  }

  const Chip& chip_;
  std::array<u32, EventCount> issued_{}, finished_{};
  std::array<std::array<u32, EventCount>, kRegisterCount> awaited_{};
  std::array<bool, kRegisterCount> everLoaded_{};
};

} // namespace burin::emulator
