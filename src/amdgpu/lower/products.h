// A full product takes four turns of the vector unit. Of x * (y + 1) and x * y, as the rows of a stencil have them, the
// second to come is the first plus or minus x.
#pragma once

#include "ir/builder.h"

#include <llvm/ADT/DenseMap.h>

namespace burin::amdgpu {

class NeighbouringProducts {
public:
  /// For a Visitor.
  Value visit(Builder& builder, const Inst& inst) {
    return inst.op == Op::Mul && inst.type == kI32 ? multiply(builder, inst) : kNoValue;
  }

private:
  Value multiply(Builder& builder, const Inst& inst);

  struct Factor {
    Value whole; // y plus the constant
    int64_t constant;
    BlockId block;
  };
  llvm::DenseMap<std::pair<Value, Value>, Factor> factors_; // by x and y, that of the last full product
};

} // namespace burin::amdgpu
