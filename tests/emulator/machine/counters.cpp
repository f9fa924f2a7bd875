#include "machine/counters.h"

#include <algorithm>

namespace burin::emulator {
namespace {

constexpr const char* kCounterNames[] = {"vmcnt", "lgkmcnt"};
constexpr const char* kSplitCounterNames[] = {"loadcnt", "dscnt", "samplecnt", "kmcnt"};

u8 eventsOf(const Instruction& instruction, const Chip& chip) {
  // gfx9 has no counter for stores alone.
  bool isStore = instruction.destinations.empty() && !instruction.sources.empty();
  bool counts = !instruction.destinations.empty() || (isStore && chip.isGfx9()) || instruction.loadsToLds() ||
                instruction.name == "global_inv";
  u8 load = counts ? 1 << LoadEvent : 0;
  switch (instruction.opcode->unit) {
  case Unit::ScalarMemory: return 1 << ScalarEvent;
  case Unit::Lds: return 1 << LdsEvent;
  case Unit::VectorMemory: return load;
  case Unit::Sampler: return 1 << SampleEvent;
  case Unit::Flat: return chip.isGfx9() ? 1 << UnorderedLoadEvent | 1 << ScalarEvent : load | 1 << LdsEvent;
  default: return 0;
  }
}

void findSplitWaits(Instruction& instruction) {
  std::string_view name = instruction.name;
  name.remove_prefix(std::strlen("s_wait_"));
  i32 count = instruction.immediate & kNoWait;
  if (name.ends_with("_dscnt")) {
    instruction.waits[LdsCounter] = count;
    count = instruction.immediate >> 8 & kNoWait;
  }
  for (unsigned counter = 0; counter < CounterCount; ++counter)
    if (name.starts_with(kSplitCounterNames[counter])) instruction.waits[counter] = count;
  instruction.drainsStores = name.starts_with("storecnt") && count == 0;
}

void findWaits(Instruction& instruction, const Chip& chip) {
  const std::string& name = instruction.name;
  // gfx12 ignores the counts of the combined wait.
  if (name == "s_wait_idle" || (name == "s_waitcnt" && chip.isGfx12())) {
    instruction.waits.fill(0);
    instruction.drainsStores = true;
  } else if (name.starts_with("s_wait_")) {
    findSplitWaits(instruction);
  } else if (name == "s_waitcnt") {
    instruction.waits[LoadCounter] = instruction.modifiers.vmcnt;
    instruction.waits[LdsCounter] = instruction.modifiers.lgkmcnt;
    instruction.drainsStores = chip.isGfx9() && instruction.modifiers.vmcnt == 0;
  } else if (name == "s_waitcnt_vscnt") {
    instruction.drainsStores = instruction.immediate == 0;
  } else if (name == "s_waitcnt_vmcnt" || name == "s_waitcnt_lgkmcnt") {
    if (instruction.sources.at(0).kind != Operand::Kind::None) fault("a wait count in a register is not modelled");
    instruction.waits[name == "s_waitcnt_vmcnt" ? LoadCounter : LdsCounter] = instruction.immediate & kNoWait;
  }
}

} // namespace

std::string waitText(unsigned event, unsigned count, const Chip& chip) {
  const char* const* names = chip.isGfx12() ? kSplitCounterNames : kCounterNames;
  return names[counterOf(event, chip)] + ("(" + std::to_string(count) + ")");
}

void findCounterEffects(Instruction& instruction, const Chip& chip) {
  u8 events = instruction.events = eventsOf(instruction, chip);
  // gfx12 counts vector loads in order, but may write their results in any.
  u8 landInOrder = 1 << LdsEvent | (chip.isGfx12() ? 0 : 1 << LoadEvent | 1 << SampleEvent);
  if (chip.fastPointSamples) landInOrder &= ~(1 << SampleEvent);
  instruction.landsAfter = std::has_single_bit(events) ? events & landInOrder : 0;
  if (instruction.opcode->unit == Unit::Control) findWaits(instruction, chip);
}

void PendingLoads::checkRegister(unsigned number, const char* verb, u8 harmlessEvents) const {
  if (!everLoaded_[number]) return;
  for (unsigned event = 0; event < EventCount; ++event) {
    if (awaited_[number][event] <= finished(event) || bit(harmlessEvents, event)) continue;
    fault(std::string(verb) + " " + registerName(number) + " before its load was waited for: needs " +
          waitText(event, isOrdered(event) ? issued(event) - awaited_[number][event] : 0, chip_));
  }
}

void PendingLoads::check(const Instruction& instruction) const {
  if (issued_ == finished_) return;
  forRegisters(instruction.sources, [&](unsigned number) { checkRegister(number, "reads"); });
  forRegisters(instruction.destinations,
               [&](unsigned number) { checkRegister(number, "overwrites", instruction.landsAfter); });
}

void PendingLoads::record(const Instruction& instruction, u8 writers) {
  for (unsigned event : SetBits{instruction.events}) {
    u32 turn = ++issued_[queueOf(event)];
    if (!bit(writers, event)) continue;
    forRegisters(instruction.destinations, [&](unsigned number) {
      awaited_[number][event] = turn;
      everLoaded_[number] = true;
    });
  }
  if (instruction.opcode->unit != Unit::Control) return;
  for (unsigned event = 0; event < EventCount; ++event) {
    u32 left = instruction.waits[counterOf(event, chip_)];
    if (left != kNoWait && (isOrdered(event) || left == 0) && issued(event) - finished(event) > left)
      finished_[queueOf(event)] = issued(event) - left;
  }
}

} // namespace burin::emulator
