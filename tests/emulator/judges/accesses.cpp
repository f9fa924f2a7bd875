#include "judges/accesses.h"

#include "machine/counters.h"

#include <algorithm>

namespace burin::emulator {
namespace {

using In = const Instruction&;

constexpr unsigned kReturnAddress = 30; // s[30:31]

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
  bool returns = instruction.opcode->flow == Flow::Jump && instruction.sources[0].first == kReturnAddress;
  for (unsigned number = 0; returns && number < kRegisterCount; ++number) examine(number, "returns ");
  return found;
}

std::string Loads::ldsViolation(In instruction, const Chip& chip) const {
  constexpr u8 kVectorEvents = 1 << LoadEvent | 1 << UnorderedLoadEvent;
  if (instruction.loadsToLds())
    if (std::string wait = waitFor(kLdsBeingRead, chip, kVectorEvents); !wait.empty())
      return "fills LDS while a read of it may be in flight: needs " + wait;
  if (mayTouchLds(instruction))
    if (std::string wait = waitFor(kLdsBeingFilled, chip); !wait.empty())
      return "may touch LDS while a load is filling it: needs " + wait;
  return "";
}

std::string Loads::violation(In instruction, const Chip& chip, bool sparesLlc) const {
  if (std::string found = registerViolation(instruction, chip); !found.empty()) return found;
  if (mustFollowAllAccesses(instruction, chip))
    for (unsigned number = 0; number < kRegisterCount; ++number)
      if (std::string wait = waitFor(number, chip, 1 << LdsEvent); !wait.empty()) return kPassesAccesses + wait;
  // llc overlooks the reads, and skips the other wait where it knows the addresses to differ.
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
  std::string cause;
  forRegisters(instruction.destinations, [&](unsigned number) {
    if (number < kFirstVgpr || number >= kFirstAgpr || younger_[number - kFirstVgpr] == kSettled) return;
    cause = "overwrites " + registerName(number) + " while an export may be reading it: needs expcnt(" +
            std::to_string(younger_[number - kFirstVgpr]) + ")";
  });
  return cause;
}

void Exports::step(In instruction) {
  if (instruction.opcode->unit == Unit::Export) {
    any_ = true;
    for (u8& count : younger_) count += count < kMostCounted;
    for (const Operand& source : instruction.sources)
      if (source.kind == Operand::Kind::Vector) younger_[source.first - kFirstVgpr] = 0;
  }
  if (!any_) return;
  bool namesCount = instruction.name == "s_wait_expcnt" || instruction.name == "s_waitcnt_expcnt";
  i32 left = instruction.name == "s_wait_idle" ? 0 : namesCount ? instruction.immediate : instruction.modifiers.expcnt;
  for (u8& count : younger_) count = count >= left ? kSettled : count;
}

void Exports::join(const Exports& other) {
  any_ |= other.any_;
  for (size_t i = 0; i < younger_.size(); ++i) younger_[i] = std::min(younger_[i], other.younger_[i]);
}

} // namespace burin::emulator
