// The least and the greatest value of each integer, read as signed.
#pragma once

#include "ir/cfg.h"
#include "ir/known_bits.h"

namespace burin::spirv::shader {

struct Range {
  int64_t low = INT64_MIN, high = INT64_MAX;

  bool isWithin(int64_t least, int64_t most) const { return low >= least && high <= most; }
};

/// One sweep. A phi of a loop is bounded only if it is a counter that the loop tests.
class Ranges {
public:
  explicit Ranges(const Function& function);

  /// For a scalar integer.
  Range operator[](Value value) const;

private:
  /// While a loop goes on, `counter` is before `bound` in the direction that it moves, as `op` says.
  struct Test {
    Op op;
    Value counter, bound;
  };

  /// What the known bits alone allow.
  Range ofBits(Value value) const;
  std::optional<Range> ofOperation(const Inst& inst) const;
  std::optional<Range> ofPhi(Value phi, BlockId block) const;
  std::optional<Range> ofCounter(Value phi, BlockId header) const;
  std::optional<Test> testAt(BlockId block, BlockId header, Value phi, Value next, bool goesUp) const;
  bool isNonZeroAfter(BlockId from, BlockId to, Value value) const;

  const Function& function_;
  const Dominators dominators_;
  const Loops loops_;
  const std::vector<KnownBits> known_;
  std::vector<std::optional<Range>> ranges_;
  std::vector<uint32_t> exits_; // by header: how many edges leave the loop
};

} // namespace burin::spirv::shader
