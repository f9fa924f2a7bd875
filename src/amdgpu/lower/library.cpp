#include "amdgpu/lower/library.h"

#include "ir/fold.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

bool isPower(const Function& callee) {
  const bool isNamed = callee.name.starts_with("_Z3pow") || callee.name.starts_with("_Z4pown");
  return isNamed && callee.params.size() == 2 && callee.result.isFloat() && callee.params[0].type == callee.result;
}

/// The call is changed where it stands, so its users need no change.
void foldPower(const Function& function, Inst& call) {
  const Inst& power = function[call.in[1]];
  if (power.op != Op::Const || !(power.type.isFloat() || power.type.isInt())) return;
  const double exponent = power.type.isFloat() ? floatValue(power.type, power.imm) : static_cast<double>(power.imm);
  if (exponent == 2)
    call = {Op::FMul, static_cast<Flags>(call.flags & flag::FastMath), call.type, 2, {call.in[0], call.in[0]}};
  if (exponent == 1) call = {Op::Canonicalize, 0, call.type, 1, {call.in[0]}};
}

} // namespace

void foldLibraryCalls(Context& context) {
  Module& module = context.module;
  if (!module.openclVersion[0] || std::ranges::none_of(module.functions, isPower)) return;
  for (Function& function : module.functions)
    for (const Block& block : function.blocks)
      for (const Value value : block.insts)
        if (Inst& inst = function[value];
            inst.op == Op::Call && !function.attributes.isStrict && isPower(module.functions[inst.imm]))
          foldPower(function, inst);
}

} // namespace burin::amdgpu
