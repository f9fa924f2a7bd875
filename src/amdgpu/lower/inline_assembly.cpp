#include "amdgpu/lower/inline_assembly.h"

#include "amdgpu/constraints.h"
#include "amdgpu/convention.h"
#include "amdgpu/late/support.h"
#include "amdgpu/lower/words.h"
#include "amdgpu/registers/spill.h"

namespace burin::amdgpu {
namespace {

using Kind = Constraint::Kind;
using convention::kStackRegisters;

/// Why a value of this type cannot meet the constraint; empty if it can.
std::string mismatch(const Builder& b, const Chip& chip, const Constraint& constraint, Type type) {
  if (!hasWholeBytes(type) || dwordsFor(b, type).lanes() > Constraints::kMaxDwords)
    return "an operand of a type that fits no registers";
  if (constraint.kind != Kind::Register) return {};
  if (constraint.fixed.size != dwordsFor(b, type).lanes())
    return "an operand whose size is not that of the registers it names";
  const unsigned spare = spareSgpr(chip);
  if (overlap(constraint.fixed, kStackRegisters) ||
      overlap(constraint.fixed, Operand::ofRegister(spare, reg::kVcc - spare)))
    return "an operand in s32, s33, s" + std::to_string(spare) + " or s" + std::to_string(spare + 1) +
           ", which are reserved";
  return {};
}

} // namespace

Value lowerAssembly(const Context& context, Builder& b, Value assembly) {
  const Function& f = b.function;
  const Inst inst = f[assembly];
  const auto refuse = [&](const std::string& what) {
    context.refuse(f, assembly, "inline assembly with " + what + " is not supported");
    return kNoValue;
  };
  const Constraints constraints = parseConstraints(context.module.assembly[inst.imm].constraints);
  if (!constraints.unknown.empty()) return refuse("the constraint '" + constraints.unknown + "'");
  llvm::SmallVector<Type, 4> outputs;
  if (inst.type.kind() == TypeKind::Struct)
    outputs.append(b.types[inst.type].members.begin(), b.types[inst.type].members.end());
  else if (!inst.type.isVoid())
    outputs.push_back(inst.type);
  if (outputs.size() != constraints.outputs.size() || inst.count != constraints.inputs.size())
    return refuse("operands that its constraints do not match");

  llvm::SmallVector<Value, 8> operands;
  for (unsigned i = 0; i < inst.count; ++i) {
    const Value input = f.operand(assembly, i);
    const Constraint& constraint = constraints.inputs[i];
    if (constraint.kind == Kind::Immediate) {
      if (!f.isConst(input) || f.type(input).isVector()) return refuse("an immediate operand that is no constant");
      operands.push_back(b.constant(kI64, f.type(input).isBool() ? f[input].imm : f.signedConst(input)));
      continue;
    }
    if (const std::string why = mismatch(b, *moduleChip(context), constraint, f.type(input)); !why.empty())
      return refuse(why);
    if (constraint.kind == Kind::Tied &&
        b.types.storeSize(f.type(input)) > llvm::alignTo(b.types.storeSize(outputs[constraint.output]), 4))
      return refuse("an input that is wider than the output that it is tied to");
    operands.push_back(toDwords(b, input));
  }
  unsigned total = 0;
  for (unsigned i = 0; i < outputs.size(); ++i) {
    Type& type = outputs[i];
    if (type.isPointer()) type = type.withElement(Type::integer(b.types.pointerWidth(type.space())));
    if (const std::string why = mismatch(b, *moduleChip(context), constraints.outputs[i], type); !why.empty())
      return refuse(why);
    operands.push_back(b.constant(kI32, dwordsFor(b, type).lanes()));
    total += dwordsFor(b, type).lanes();
  }
  if (total > Constraints::kMaxDwords)
    return refuse("outputs of more than " + std::to_string(Constraints::kMaxDwords) + " registers");

  const Value all = b.make(Op::InlineAsm, total ? kI32.withLanes(total) : kVoid, operands, 0, inst.imm);
  llvm::SmallVector<Value, 4> members;
  for (unsigned i = 0, next = 0; i < outputs.size(); ++i) {
    const Type dwords = dwordsFor(b, outputs[i]);
    const bool isScalar = constraints.outputs[i].kind == Kind::Scalar || constraints.outputs[i].fixed.isScalar();
    llvm::SmallVector<Value, 4> words;
    while (words.size() < dwords.lanes()) {
      const Value word = b.extract(all, next++);
      // This tells the wave plan that it is uniform, and costs no instruction.
      words.push_back(isScalar ? b.unary(Op::AmdReadFirstLane, word) : word);
    }
    members.push_back(fromDwords(b, b.construct(dwords, words), outputs[i]));
  }
  return members.empty() ? Builder::kErased : inst.type.isAggregate() ? b.construct(inst.type, members) : members[0];
}

} // namespace burin::amdgpu
