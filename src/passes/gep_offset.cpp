#include "passes/gep_offset.h"

#include <algorithm>

namespace burin {

std::optional<PointerOffset> asConstantOffset(const TypeTable& types, const Function& function, const Inst& gep) {
  if (gep.op != Op::Gep || gep.type.isVector()) return std::nullopt;
  const Values operands = function.operands(gep);
  if (!std::ranges::all_of(operands.subspan(1), [&](Value index) { return function.isConst(index); }))
    return std::nullopt;
  return PointerOffset{operands[0], walkIndices(types, function, gep, [](Value, uint64_t) {})};
}

PointerOffset constantOffsetOf(const TypeTable& types, const Function& function, Value pointer) {
  constexpr unsigned kMaxSteps = 4;
  PointerOffset place{pointer};
  for (unsigned step = 0; step < kMaxSteps; ++step) {
    if (function.op(place.base) == Op::SpaceCast)
      place.base = function.operand(place.base, 0);
    else if (const std::optional<PointerOffset> inner = asConstantOffset(types, function, function[place.base]))
      place = {inner->base, place.bytes + inner->bytes};
    else
      break;
  }
  return place;
}

} // namespace burin
