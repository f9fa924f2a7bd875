// -fp-contract, as flags on the operations, which is all that later passes look at.
#include "ir/builder.h"
#include "passes/prepare.h"

#include <algorithm>

namespace burin {
namespace {

void allowContraction(Function& function) {
  if (function.attributes.isStrict) return;
  for (const Block& block : function.blocks) {
    for (const Value value : block.insts) {
      Inst& inst = function[value];
      if (inst.op == Op::FAdd || inst.op == Op::FSub || inst.op == Op::FMul) inst.flags |= flag::Contract;
    }
  }
}

/// A driver may fuse whatever it may reassociate, so that licence goes too.
void forbidContraction(const Module& module, Function& function) {
  for (const Block& block : function.blocks)
    for (const Value value : block.insts) function[value].flags &= ~(flag::Contract | flag::Reassociate);
  rewrite(module, function, nullptr, [](Builder& b, Value, const Inst& inst) {
    if (inst.op != Op::FMulAdd) return kNoValue;
    const Value product = b.binary(Op::FMul, inst.in[0], inst.in[1], inst.flags);
    return b.binary(Op::FAdd, product, inst.in[2], inst.flags);
  });
}

} // namespace

void applyContraction(Context& context) {
  const Contraction choice = context.settings.contraction;
  if (choice == Contraction::On) return;
  const auto isStrict = [](const Function& function) {
    return !function.isDeclaration() && function.attributes.isStrict;
  };
  context.module.allowsContraction =
      choice == Contraction::Fast && std::ranges::none_of(context.module.functions, isStrict);
  for (Function& function : context.module.functions) {
    if (function.isDeclaration()) continue;
    if (choice == Contraction::Fast)
      allowContraction(function);
    else
      forbidContraction(context.module, function);
  }
}

} // namespace burin
