// The hazards that some path to an instruction leaves open: places where the hardware does not stall by itself.
#pragma once

#include "machine/chip.h"
#include "machine/instruction.h"

#include <bitset>
#include <set>

namespace burin::emulator {

/// Wave64: a scalar register that is rewritten after serving as a lane mask may be read before the write lands.
class MaskRewrites {
public:
  std::string violation(const Instruction& instruction) const;
  void step(const Instruction& instruction);
  void join(const MaskRewrites& other);
  bool operator==(const MaskRewrites&) const = default;

private:
  std::bitset<kRegisterCount> masks_, rewrittenByScalar_, rewrittenByVector_;
};

/// Wave64: two sources, written shortly before and shortly after a scalar write of EXEC, are forwarded only in part.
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

class Hazards {
public:
  /// Empty if there is none.
  std::string violation(const Instruction& instruction, const Chip& chip) const;
  void step(const Instruction& instruction, const Chip& chip);
  void join(const Hazards& other);
  bool operator==(const Hazards&) const = default;

private:
  std::string vectorViolation(const Instruction& instruction, const Chip& chip) const;

  /// Bit 8t + v: on some path a transcendental wrote the register v vector instructions ago, t of them transcendental.
  /// The result is safe to read once v exceeds 5 or t exceeds 1.
  /// The upper 16 bits say the same of the register's upper half.
  std::array<u32, kRegisterCount> ages_{};
  std::bitset<kRegisterCount> freshProduct_; ///< What the last vector instruction wrote, if that was a WMMA.
  bool afterCmpx_ = false, lastWasNoNop_ = true;
  MaskRewrites maskRewrites_;
  PartialForwarding forwarding_;
};

} // namespace burin::emulator
