#include "amdgpu/lower/divisions.h"
#include "amdgpu/passes.h"
#include "amdgpu/select/memory_ops.h"
#include "amdgpu/spaces.h"
#include "ir/builder.h"
#include "passes/legalize.h"
#include "passes/rule_sets.h"

namespace burin::amdgpu {

void legalizeTypes(Context& context, Function& function) {
  const auto hasAtomic = [](const Context& context, Type type, Access access, unsigned space) {
    return atomicOpcode(*moduleChip(context), type, access, space, true) != Opcode::none;
  };
  legalize(context, function, scalarLegality(space::kFlat, hasAtomic));
}

void lowerOperations(Context& context, Function& function) {
  ShortDivisions divisions;
  rewrite(
      context.module, function,
      [](Builder& builder, const Inst& root) {
        const Value simpler = simplifyAmdgpuRules(builder, root);
        return simpler ? simpler : lowerAmdgpuRules(builder, root);
      },
      [&](Builder& builder, Value, const Inst& inst) { return divisions.visit(builder, inst); });
}

} // namespace burin::amdgpu
