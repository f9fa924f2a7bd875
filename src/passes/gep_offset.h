// The offset that a Gep adds, in bytes.
#pragma once

#include "ir/function.h"

#include <optional>

namespace burin {

struct PointerOffset {
  Value base;
  uint64_t bytes = 0;
};

/// Of a Gep whose indices are all constants.
std::optional<PointerOffset> asConstantOffset(const TypeTable& types, const Function& function, const Inst& gep);

/// Looks through a few such Geps, and casts between address spaces.
PointerOffset constantOffsetOf(const TypeTable& types, const Function& function, Value pointer);

/// Gives the constant part of a Gep's offset, and hands each other index with its stride to `scaled`.
uint64_t walkIndices(const TypeTable& types, const Function& function, const Inst& gep, auto scaled) {
  // A copy, since `scaled` may make values.
  const llvm::SmallVector<Value, 8> operands(function.operands(gep).begin(), function.operands(gep).end());
  uint64_t offset = 0;
  Type type = Type::fromRaw(gep.imm);
  for (unsigned position = 1; position < operands.size(); ++position) {
    const Value index = operands[position];
    const bool stepsInside = position > 1; // the first index counts whole elements
    if (stepsInside && type.kind() == TypeKind::Struct) {
      offset += types.memberOffset(type, function[index].imm);
      type = types.memberType(type, function[index].imm);
      continue;
    }
    if (stepsInside) type = types.memberType(type, 0);
    if (function.isConst(index))
      offset += function.signedConst(index) * types.allocSize(type);
    else
      scaled(index, types.allocSize(type));
  }
  return offset;
}

} // namespace burin
