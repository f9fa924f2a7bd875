// The hazards that some path to an instruction leaves open: places where the hardware does not stall by itself.
#pragma once

#include "judges/wait_states.h"

#include <algorithm>
#include <bitset>
#include <set>

namespace burin::emulator {

/// A scalar register that is rewritten after the vector unit has read it may be read before the write lands. On gfx11
/// that is so in wave64, for the first write to a lane mask. On gfx12 it is so for good, for any operand and its pair.
class ScalarRewrites {
public:
  std::string violation(const Instruction& instruction, const Chip& chip) const;
  void step(const Instruction& instruction, const Chip& chip);
  void join(const ScalarRewrites& other);
  void assumeAllWereRead() { exposed_.set(); }
  bool operator==(const ScalarRewrites&) const = default;

private:
  void landVectorWrites(bool toVcc);
  void stepOnGfx12(const Instruction& instruction);

  std::bitset<kFirstVgpr> exposed_, rewrittenByScalar_, rewrittenByVector_;
};

/// gfx11 in wave64: two sources, written shortly before and shortly after a scalar write of EXEC, are forwarded only in
/// part.
class PartialForwarding {
public:
  std::string violation(const Instruction& instruction) const;
  void step(const Instruction& instruction);
  void join(const PartialForwarding& other) { trails_.insert(other.trails_.begin(), other.trails_.end()); }
  bool operator==(const PartialForwarding&) const = default;

  /// The last vector instructions of a path, the latest first. Null stands for a write of EXEC.
  using Trail = std::vector<const Instruction*>;

private:
  std::set<Trail> trails_{Trail{}};
};

/// Where s_trap 2 may do nothing, the wave must go on to fetch its queue's doorbell and send an interrupt.
class IgnoredTrap {
public:
  std::string violation(const Instruction& instruction) const;
  void step(const Instruction& instruction);
  void join(const IgnoredTrap& other) { owed_ = std::max(owed_, other.owed_); }
  bool operator==(const IgnoredTrap&) const = default;

private:
  enum Owed : u8 { Nothing, Interrupt, DoorbellAndInterrupt };
  Owed owed_ = Nothing;
};

/// gfx10: s_denorm_mode may change the mode under a float atomic that was issued just before.
class FreshFloatAtomic {
public:
  std::string violation(const Instruction& instruction) const;
  void step(const Instruction& instruction);
  void join(const FreshFloatAtomic& other) { statesOwed_ = std::max(statesOwed_, other.statesOwed_); }
  bool operator==(const FreshFloatAtomic&) const = default;

private:
  int statesOwed_ = 0;
};

/// Where scratch is not architected, a kernel writes both halves of FLAT_SCRATCH before its first scratch instruction.
class UnsetFlatScratch {
public:
  explicit UnsetFlatScratch(bool isUnset) : halves_(isUnset ? 0b11 : 0) {}

  std::string violation(const Instruction& instruction) const;
  void step(const Instruction& instruction, const Chip& chip);
  void join(const UnsetFlatScratch& other) { halves_ |= other.halves_; }
  bool operator==(const UnsetFlatScratch&) const = default;

private:
  std::bitset<2> halves_;
};

class Hazards {
public:
  Hazards(const Chip& chip, bool isKernel, bool sparesLlc);

  /// Empty if there is none. `sparesLlc` leaves out the checks that llc 22 fails too.
  std::string violation(const Instruction& instruction, const Chip& chip, bool sparesLlc) const;
  void step(const Instruction& instruction, const Chip& chip);
  void join(const Hazards& other);
  bool operator==(const Hazards&) const = default;

private:
  std::string vectorViolation(const Instruction& instruction, const Chip& chip) const;

  /// Bit 8t + v: on some path a transcendental wrote the register v vector instructions ago, t of them transcendental.
  /// The result is safe to read once v exceeds 5 or t exceeds 1.
  /// The upper 16 bits say the same of the register's upper half.
  std::array<u32, kFirstAgpr> ages_{};
  std::bitset<kRegisterCount> freshProduct_; ///< What the last vector instruction wrote, if that was a WMMA.
  bool distrustsCalls_; ///< The other side of a call may have read any SGPR. llc allows for that only on gfx12.
  bool afterCmpx_ = false, lastWasNoNop_ = true;
  ScalarRewrites rewrites_;
  WaitStates waitStates_;
  ReplayedRun run_;
  PartialForwarding forwarding_;
  IgnoredTrap trap_;
  FreshFloatAtomic floatAtomic_;
  UnsetFlatScratch flatScratch_;
};

} // namespace burin::emulator
