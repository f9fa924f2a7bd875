// The memory accesses that some path leaves in flight, and what must wait for them.
#pragma once

#include "machine/instruction.h"

namespace burin::emulator {

class Loads {
public:
  explicit Loads(bool anyInFlight);

  /// Empty if there is none. `sparesLlc` leaves out the checks that llc 22 fails too.
  std::string violation(const Instruction& instruction, const Chip& chip, bool sparesLlc) const;
  void step(const Instruction& instruction, const Chip& chip);
  void join(const Loads& other);
  bool operator==(const Loads&) const = default;

private:
  /// All of LDS is tracked as two more registers: one that its reads have yet to read, one that loads have yet to fill.
  static constexpr unsigned kLdsBeingRead = kRegisterCount, kLdsBeingFilled = kRegisterCount + 1;
  static constexpr unsigned kPlaceCount = kRegisterCount + 2;
  static constexpr u8 kSettled = 0xff;

  /// The wait that a place needs, as "vmcnt(2)". Empty if it needs none.
  std::string waitFor(unsigned place, const Chip& chip, u8 harmlessEvents = 0) const;
  std::string registerViolation(const Instruction& instruction, const Chip& chip) const;
  std::string ldsViolation(const Instruction& instruction, const Chip& chip) const;

  /// The fewest in-order events, on any path, that were counted after the place's load. Always 0 for the others.
  std::array<std::array<u8, kPlaceCount>, EventCount> younger_;
};

/// Stores, and atomics that return nothing. Only gfx12's stores of system scope wait for them.
class Stores {
public:
  std::string violation(const Instruction& instruction, const Chip& chip) const;
  void step(const Instruction& instruction);
  void join(const Stores& other) { anyInFlight_ |= other.anyInFlight_; }
  bool operator==(const Stores&) const = default;

private:
  bool anyInFlight_ = false;
};

/// An export reads its VGPRs and EXEC late, so they may not be overwritten until it has been waited for.
class Exports {
public:
  Exports() { younger_.fill(kSettled); }

  std::string violation(const Instruction& instruction) const;
  void step(const Instruction& instruction);
  void join(const Exports& other);
  bool operator==(const Exports&) const = default;

private:
  static constexpr u8 kSettled = 0xff;
  /// The fewest exports, on any path, after the last that reads the register.
  std::array<u8, kRegisterCount> younger_;
};

} // namespace burin::emulator
