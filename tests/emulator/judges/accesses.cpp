#include "judges/accesses.h"

#include "machine/counters.h"

#include <algorithm>

namespace burin::emulator {
namespace {

using In = const Instruction&;

constexpr unsigned kReturnAddress = 30; // s[30:31]

bool returns(In in) { return in.opcode->flow == Flow::Jump && in.sources[0].first == kReturnAddress; }

bool mayTouchLds(In in) {
  bool onlyMovesLanes = in.mentions("permute") || in.named("ds_swizzle") || in.name == "ds_nop";
  return in.opcode->unit == Unit::Flat || (in.opcode->unit == Unit::Lds && !onlyMovesLanes);
}

/// A global or flat store of that scope may be a relaxed atomic one, which need not wait and looks the same.
bool mustFollowAllAccesses(In in, const Chip& chip) {
  return chip.isGfx12() && in.mentions("_store") && in.mentions("scope:SCOPE_SYS") && !in.named("global_") &&
         !in.named("flat_");
}

constexpr const char* kPassesAccesses = "a store of system scope may pass earlier accesses: needs ";

} // namespace

Loads::Loads(bool anyInFlight) {
  for (auto& places : younger_) places.fill(anyInFlight ? 0 : kSettled);
}

std::string Loads::waitFor(unsigned place, const Chip& chip, u8 harmlessEvents) const {
  for (unsigned event = 0; event < EventCount; ++event)
    if (younger_[event][place] != kSettled && !bit(harmlessEvents, event))
      return waitText(event, younger_[event][place], chip);
  return "";
}

std::string Loads::registerViolation(In instruction, const Chip& chip) const {
  std::string found;
  auto examine = [&](unsigned number, const char* verb, u8 harmlessEvents = 0) {
    if (!found.empty()) return;
    if (std::string wait = waitFor(number, chip, harmlessEvents); !wait.empty())
      found = verb + registerName(number) + " while its load may be in flight: needs " + wait;
  };
  forRegisters(instruction.sources, [&](unsigned number) { examine(number, "reads "); });
  forRegisters(instruction.destinations,
               [&](unsigned number) { examine(number, "overwrites ", instruction.landsAfter); });
  for (unsigned number = 0; returns(instruction) && number < kRegisterCount; ++number) examine(number, "returns ");
  return found;
}

std::string Loads::ldsViolation(In instruction, const Chip& chip) const {
  constexpr u8 kVectorEvents = 1 << LoadEvent | 1 << UnorderedLoadEvent;
  if (instruction.loadsToLds())
    if (std::string wait = waitFor(kLdsBeingRead, chip, kVectorEvents); !wait.empty())
      return "fills LDS while a read of it may be in flight: needs " + wait;
  // Whether an access meets the bytes that are being filled shows only in a run. A caller cannot know to wait.
  if (returns(instruction))
    if (std::string wait = waitFor(kLdsBeingFilled, chip); !wait.empty())
      return "leaves LDS to its caller while a load is filling it: needs " + wait;
  return "";
}

std::string Loads::violation(In instruction, const Chip& chip, bool sparesLlc) const {
  if (std::string found = registerViolation(instruction, chip); !found.empty()) return found;
  if (mustFollowAllAccesses(instruction, chip))
    for (unsigned number = 0; number < kRegisterCount; ++number)
      if (std::string wait = waitFor(number, chip, 1 << LdsEvent); !wait.empty()) return kPassesAccesses + wait;
  // llc overlooks the reads.
  return sparesLlc ? "" : ldsViolation(instruction, chip);
}

void Loads::step(In instruction, const Chip& chip) {
  for (unsigned issued : SetBits{instruction.events}) {
    for (unsigned event = 0; isOrdered(event) && isOrdered(issued); ++event)
      if (counterOf(event, chip) == counterOf(issued, chip))
        for (u8& count : younger_[event]) count += count < kNoWait - 1;
    forRegisters(instruction.destinations, [&](unsigned number) { younger_[issued][number] = 0; });
    if (instruction.loadsToLds()) younger_[issued][kLdsBeingFilled] = 0;
    if (mayTouchLds(instruction) && !instruction.destinations.empty()) younger_[issued][kLdsBeingRead] = 0;
  }
  for (unsigned event = 0; event < EventCount; ++event)
    if (u8 left = instruction.waits[counterOf(event, chip)]; left != kNoWait)
      for (u8& count : younger_[event]) count = count >= left ? kSettled : count;
  // A callee waits for everything before it returns.
  if (instruction.opcode->flow == Flow::Call) *this = Loads(false);
}

void Loads::join(const Loads& other) {
  for (unsigned event = 0; event < EventCount; ++event)
    for (unsigned i = 0; i < kPlaceCount; ++i)
      younger_[event][i] = std::min(younger_[event][i], other.younger_[event][i]);
}

std::string Stores::violation(In instruction, const Chip& chip) const {
  return anyInFlight_ && mustFollowAllAccesses(instruction, chip) ? std::string(kPassesAccesses) + "storecnt(0)" : "";
}

void Stores::step(In instruction) {
  if (instruction.drainsStores) anyInFlight_ = false;
  anyInFlight_ |=
      instruction.opcode->unit > Unit::Lds && instruction.destinations.empty() && !instruction.sources.empty();
}

std::string Exports::violation(In instruction) const {
  std::string found;
  forRegisters(instruction.destinations, [&](unsigned number) {
    if (younger_[number] != kSettled)
      found = "overwrites " + registerName(number) + " while an export may have yet to read it: needs expcnt(" +
              std::to_string(younger_[number]) + ")";
  });
  return found;
}

void Exports::step(In instruction) {
  constexpr u8 kMostCounted = 7; // as a wait, it means none
  if (instruction.opcode->unit == Unit::Export) {
    for (u8& count : younger_) count += count < kMostCounted - 1;
    forRegisters(instruction.sources, [&](unsigned number) { younger_[number] = number < kFirstVgpr ? kSettled : 0; });
    younger_[kExec] = younger_[kExec + 1] = 0;
  }
  if (instruction.opcode->unit != Unit::Control) return;
  i32 left = instruction.name.ends_with("_expcnt") ? instruction.immediate : instruction.modifiers.expcnt;
  if (instruction.drainsStores && std::ranges::max(instruction.waits) == 0) left = 0; // gfx12's wait for everything
  if (left >= kMostCounted) return;
  for (u8& count : younger_) count = count >= left ? kSettled : count;
}

void Exports::join(const Exports& other) {
  for (unsigned i = 0; i < kRegisterCount; ++i) younger_[i] = std::min(younger_[i], other.younger_[i]);
}

} // namespace burin::emulator
