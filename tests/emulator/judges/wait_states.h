// gfx9's hazards: pairs of instructions that need a number of others, or s_nop's worth of them, between.
#pragma once

#include "machine/instruction.h"

#include <bitset>

namespace burin::emulator {

/// How many wait states the instruction puts between its neighbours.
unsigned waitStatesOf(const Instruction& instruction);

class WaitStates {
public:
  /// Empty if there is none. `sparesLlc` leaves out the checks that llc 22 fails too.
  std::string violation(const Instruction& instruction, const Chip& chip, bool sparesLlc) const;
  void step(const Instruction& instruction);
  void join(const WaitStates& other);
  bool operator==(const WaitStates&) const = default;

private:
  struct Recent {
    const Instruction* instruction;
    unsigned since; ///< The fewest wait states after it on any path.
    bool operator==(const Recent&) const = default;
  };
  void remember(Recent recent);
  bool llcOverlooks(Recent earlier) const;
  bool followsDoubleProduct() const;

  std::vector<Recent> recent_; ///< By address.
};

/// With xnack, a page fault replays a whole run of adjacent scalar or vector memory instructions.
class ReplayedRun {
public:
  std::string violation(const Instruction& instruction, bool sparesLlc) const;
  void step(const Instruction& instruction);
  void join(const ReplayedRun& other);
  bool operator==(const ReplayedRun&) const = default;

private:
  struct Run {
    std::bitset<kRegisterCount> read, written;
    unsigned length = 0; ///< Counted only as far as llc looks back.
    void add(const Instruction& instruction);
    bool operator==(const Run&) const = default;
  };
  std::array<Run, 2> runs_; ///< Scalar, then vector.
};

} // namespace burin::emulator
