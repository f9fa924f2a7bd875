// A division of 64 bits takes five times as long as one of 32, and its operands are mostly indices that would fit 32.
// So it goes behind a test of their high halves.
#pragma once

#include "ir/builder.h"

namespace burin::amdgpu {

class ShortDivisions {
public:
  /// For a Visitor.
  Value visit(Builder& builder, const Inst& inst) {
    const bool divides = inst.op == Op::UDiv || inst.op == Op::URem || inst.op == Op::SDiv || inst.op == Op::SRem;
    return divides && inst.type == kI64 ? divide(builder, inst) : kNoValue;
  }

private:
  Value divide(Builder& builder, const Inst& inst);

  /// The latest one, which serves a remainder that follows its quotient.
  struct Division {
    BlockId join = kNoBlock;
    Value dividend = kNoValue, divisor = kNoValue;
    bool isSigned = false;
    Value results[2] = {}; // the quotient and the remainder
  } latest_;
};

} // namespace burin::amdgpu
