// The two passes that leave only what selection knows: `legalize` for types and atomics, and `lower` for operations.
#include "amdgpu/lower/divisions.h"
#include "amdgpu/lower/fat_pointers.h"
#include "amdgpu/lower/products.h"
#include "amdgpu/memory_ops.h"
#include "amdgpu/passes.h"
#include "amdgpu/spaces.h"
#include "ir/builder.h"
#include "passes/legalize.h"
#include "passes/rule_sets.h"

namespace burin::amdgpu {

/// Keeps the legaliser from making loops of the additions of two 16-bit floats that the chip has instructions for.
static void keepPairAdditions(const Context& context, Function& f) {
  const Chip& chip = *moduleChip(context);
  const auto isNative = [&](const Inst& inst) {
    if (inst.op != Op::AtomicRmw || (inst.type != kF16.withLanes(2) && inst.type != kBF16.withLanes(2))) return false;
    const Access access = addingPairs(inst.access(), inst.type.element() == kBF16);
    return atomicOpcode(chip, kF32, access, f.type(inst.in[0]).space(), true) != Opcode::none;
  };
  if (!chip.has(Opcode::global_atomic_pk_add_f16) || !f.anyInstruction(isNative)) return;
  rewrite(context.module, f, nullptr, [&](Builder& b, Value old, const Inst& inst) {
    if (!isNative(f[old])) return kNoValue;
    const Access access = addingPairs(inst.access(), inst.type.element() == kBF16);
    const Value before =
        b.make(Op::AtomicRmw, kF32, {inst.in[0], b.cast(Op::Bitcast, inst.in[1], kF32)}, 0, access.imm());
    return b.cast(Op::Bitcast, before, inst.type);
  });
}

/// A flat atomic of 64 bits is lost if its address turns out to be private. Those lanes go another way.
static void guardWideFlatAtomics(const Context& context, Function& f) {
  const auto needsGuard = [&](const Inst& inst) {
    return (inst.op == Op::AtomicRmw || inst.op == Op::CmpXchg) && !inst.access().notPrivate &&
           f.type(inst.in[0]) == Type::pointer(space::kFlat) && context.module.types.bitSize(inst.type) == 64;
  };
  if (!f.anyInstruction(needsGuard)) return;
  rewrite(context.module, f, nullptr, [&](Builder& b, Value old, const Inst& inst) {
    if (!needsGuard(f[old])) return kNoValue;
    const BlockId own = b.addBlock(), shared = b.addBlock(), join = b.addBlock();
    b.branch(b.make(Op::AmdIsPrivate, kI1, {inst.in[0]}), own, shared);
    const auto update = [&](BlockId block, unsigned space) {
      b.setBlock(block);
      const Value operands[] = {b.cast(Op::SpaceCast, inst.in[0], Type::pointer(space)), inst.in[1], inst.in[2]};
      const Value before = b.make(inst.op, inst.type, Values(operands).first(inst.count), 0, inst.imm);
      b.branch(join);
      return before;
    };
    const Value results[] = {update(own, space::kPrivate), update(shared, space::kFlat)};
    b.setBlock(join);
    return b.phi(inst.type, results);
  });
}

/// An update that changes nothing and releases nothing is an atomic load, which is how older OpenCL must ask for one.
static void loadForIdleUpdates(Function& f) {
  for (const Block& block : f.blocks) {
    for (const Value value : block.insts) {
      Inst& inst = f[value];
      if (inst.op != Op::AtomicRmw || !f.isConst(inst.in[1], 0) || (inst.type != kI32 && inst.type != kI64)) continue;
      Access access = inst.access();
      const bool isIdle = llvm::is_contained({RmwOp::Or, RmwOp::Xor, RmwOp::Add, RmwOp::Sub}, access.rmw);
      if (!isIdle || access.isVolatile || releases(access.ordering)) continue;
      access.rmw = Access().rmw; // as any other load has it
      inst = {Op::Load, 0, inst.type, 1, {inst.in[0]}, access.imm()};
    }
  }
}

void legalizeTypes(Context& context, Function& function) {
  loadForIdleUpdates(function);
  guardWideFlatAtomics(context, function);
  keepPairAdditions(context, function);
  const auto hasAtomic = [](const Context& context, Type type, Access access, unsigned space) {
    return atomicOpcode(*moduleChip(context), type, access, space, true) != Opcode::none;
  };
  const Legality legality = scalarLegality(hasAtomic);
  const bool hasFatPointers = checkFatPointers(context, function);
  if (context.diagnostics.failed()) return;
  legalize(context, function, legality);
  if (!hasFatPointers || context.diagnostics.failed()) return;
  lowerFatPointers(context, function);
  legalize(context, function, legality);
}

void lowerOperations(Context& context, Function& function) {
  ShortDivisions divisions;
  NeighbouringProducts products;
  rewrite(
      context.module, function,
      [](Builder& builder, const Inst& root) {
        const Value simpler = simplifyAmdgpuRules(builder, root);
        return simpler ? simpler : lowerAmdgpuRules(builder, root);
      },
      [&](Builder& builder, Value, const Inst& inst) {
        const Value quotient = divisions.visit(builder, inst);
        return quotient ? quotient : products.visit(builder, inst);
      });
}

} // namespace burin::amdgpu
