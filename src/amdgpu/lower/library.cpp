#include "amdgpu/lower/library.h"

#include "ir/fold.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace burin::amdgpu {
namespace {

bool isPower(const Function& callee) {
  // As mangled: each name follows its length.
  const bool isNamed = callee.name.starts_with("_Z3pow") || callee.name.starts_with("_Z4pown");
  return isNamed && callee.params.size() == 2 && callee.result.isFloat() && callee.params[0].type == callee.result;
}

std::optional<double> numberOf(const Function& function, Value value) {
  const Inst& inst = function[value];
  if (inst.op != Op::Const || !(inst.type.isFloat() || inst.type.isInt())) return std::nullopt;
  return inst.type.isFloat() ? floatValue(inst.type, inst.imm) : static_cast<double>(function.signedConst(value));
}

/// The call is changed where it stands, so its users need no change.
void foldPower(Function& function, Value value) {
  const Inst call = function[value];
  const std::optional<double> base = numberOf(function, call.in[0]), exponent = numberOf(function, call.in[1]);
  if (exponent == 2) {
    function[value] = {
        Op::FMul, static_cast<Flags>(call.flags & flag::FastMath), call.type, 2, {call.in[0], call.in[0]}};
  } else if (base && exponent && call.type.element() == kF32) { // a double has digits to spare for a float
    const double power = std::pow(*base, *exponent);
    if (!std::isnormal(static_cast<float>(power))) return;
    const Value constant = function.constant(call.type, floatBits(kF32, power));
    function[value] = {Op::Freeze, 0, call.type, 1, {constant}};
  }
}

} // namespace

void foldLibraryCalls(Context& context) {
  Module& module = context.module;
  if (!module.openclVersion[0] || std::ranges::none_of(module.functions, isPower)) return;
  for (Function& function : module.functions)
    for (const Block& block : function.blocks)
      for (const Value value : block.insts)
        if (function.op(value) == Op::Call && !function.attributes.isStrict &&
            isPower(module.functions[function[value].imm]))
          foldPower(function, value);
}

} // namespace burin::amdgpu
