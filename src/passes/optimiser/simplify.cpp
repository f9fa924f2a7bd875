// What rules cannot say, because it depends on the place in the function or on memory.
#include "passes/optimiser/simplify.h"

#include "passes/gep_offset.h"
#include "passes/memory_spaces.h"
#include "passes/optimiser/facts.h"
#include "passes/optimiser/passes.h"
#include "passes/rule_sets.h"

#include <algorithm>
#include <cstring>
#include <ranges>

namespace burin {
namespace {

/// The bytes at some place in an initialiser, if they lie within one number, or in data or zeros.
std::optional<uint64_t> bitsAt(const Module& module, Value constant, uint64_t offset, uint64_t bytes) {
  const TypeTable& types = module.types;
  for (;;) {
    const Inst& inst = module.initializers[constant];
    if (offset >= types.storeSize(inst.type) || bytes > types.storeSize(inst.type) - offset) return std::nullopt;
    if (inst.op == Op::Const && inst.imm == 0) return inst.type.isPointer() ? std::nullopt : std::optional<uint64_t>(0);
    if (inst.op == Op::Const && !inst.type.isVector() && types.bitSize(inst.type) <= 64) return inst.imm >> offset * 8;
    if (inst.op == Op::Data && offset + bytes <= module.blobs[inst.imm].size()) {
      uint64_t bits = 0;
      std::memcpy(&bits, &module.blobs[inst.imm][offset], bytes);
      return bits;
    }
    if (inst.op != Op::Composite || !inst.type.isAggregate()) return std::nullopt;
    const auto members = std::views::iota(uint32_t{0}, inst.count);
    const uint32_t member = *std::ranges::partition_point(members, [&](uint32_t each) {
      return types.memberOffset(inst.type, each) <= offset;
    }) - 1;
    offset -= types.memberOffset(inst.type, member);
    constant = module.initializers.operand(constant, member);
  }
}

class Simplifier {
public:
  Simplifier(const Module& module, Function& function, Hints hints)
      : module_(module), f_(function), hints_(hints), facts_(function) {}

  Value visit(Builder& b, Value old, Inst inst) {
    facts_.arriveAt(b);
    if (useConstants(old)) inst = f_[old];
    switch (inst.op) {
    case Op::Assume:
      facts_.assume(inst.in[0], true);
      return hints_ == Hints::kUsedUp || f_.isConst(inst.in[0]) ? Builder::kErased : kNoValue;
    case Op::IsConstant: return hints_ == Hints::kUsedUp ? b.constant(kI1, f_.isConst(inst.in[0])) : kNoValue;
    case Op::Eq:
    case Op::Ne:
    case Op::Ult:
    case Op::Ule:
    case Op::Slt:
    case Op::Sle: {
      const std::optional<bool> answer = facts_.decide(inst.op, inst.in[0], inst.in[1]);
      return answer ? b.constant(kI1, *answer) : kNoValue;
    }
    case Op::SMin:
    case Op::SMax:
    case Op::UMin:
    case Op::UMax: return extreme(inst);
    case Op::Abs: return facts_.isNonNegative(inst.in[0]) ? inst.in[0] : kNoValue;
    case Op::SDiv:
    case Op::SRem:
      if (!facts_.isNonNegative(inst.in[1]) || !facts_.isNonNegative(inst.in[0])) return kNoValue;
      return b.binary(inst.op == Op::SDiv ? Op::UDiv : Op::URem, inst.in[0], inst.in[1], inst.flags);
    case Op::SExt: return extension(b, inst);
    case Op::Load: return load(b, old, inst);
    case Op::Gep:
    case Op::SpaceCast:
    case Op::IntToPtr: return module_.arch == Arch::Amdgpu ? pointer(b, inst) : kNoValue;
    default: return kNoValue;
    }
  }

private:
  /// A phi's operands are used elsewhere, and what crosses lanes reads those of lanes for which nothing is known.
  bool useConstants(Value value) {
    const Op op = f_.op(value);
    if (op == Op::Phi || op == Op::Call || op == Op::InlineAsm || is(op, trait::Convergent)) return false;
    bool changed = false;
    for (unsigned index = 0; index < f_[value].count; ++index) {
      const Value operand = f_.operand(value, index);
      if (const std::optional<uint64_t> bits = facts_.constantFor(operand)) {
        const Value constant = f_.constant(f_.type(operand), *bits);
        f_.operands(value)[index] = constant;
        changed = true;
      }
    }
    return changed;
  }

  Value extreme(const Inst& inst) {
    const Op atMost = inst.op == Op::SMin || inst.op == Op::SMax ? Op::Sle : Op::Ule;
    const bool isMaximum = inst.op == Op::SMax || inst.op == Op::UMax;
    for (const unsigned side : {0, 1})
      if (facts_.decide(atMost, inst.in[side], inst.in[1 - side]).value_or(false))
        return inst.in[isMaximum ? 1 - side : side];
    return kNoValue;
  }

  /// A sum or a product keeps its sign extension: that lets an address take it apart, by its `nsw`.
  Value extension(Builder& b, const Inst& inst) {
    const Op source = f_.op(inst.in[0]);
    if (source == Op::Add || source == Op::Mul || source == Op::Shl || !facts_.isNonNegative(inst.in[0]))
      return kNoValue;
    return b.cast(Op::ZExt, inst.in[0], inst.type);
  }

  /// One spelling for a constant offset, so that equal addresses are one value. SPIR-V wants the types that this drops.
  Value pointer(Builder& b, const Inst& inst) {
    const Inst source = f_[f_.operands(inst)[0]];
    if (inst.op != Op::Gep) {
      const bool isThroughNumber = inst.op == Op::IntToPtr && source.op == Op::PtrToInt &&
                                   b.types.bitSize(source.type) == b.types.bitSize(inst.type);
      const bool isThroughGeneric = inst.op == Op::SpaceCast && source.op == Op::SpaceCast &&
                                    source.type.space() == MemorySpaces::of(module_.arch).generic;
      return (isThroughNumber || isThroughGeneric) && f_.type(source.in[0]) == inst.type ? source.in[0] : kNoValue;
    }
    std::optional<PointerOffset> offset = asConstantOffset(b.types, f_, inst);
    if (!offset) return kNoValue;
    Flags flags = inst.flags & flag::InBounds;
    if (const std::optional<PointerOffset> inner = asConstantOffset(b.types, f_, source)) {
      offset = PointerOffset{inner->base, inner->bytes + offset->bytes};
      flags &= source.flags;
    } else if (offset->bytes && inst.imm == kI8.raw() && f_.type(inst.in[1]) == b.types.offsetType(inst.type.space())) {
      return kNoValue;
    }
    return b.offset(offset->base, b.constant(b.types.offsetType(inst.type.space()), offset->bytes), flags);
  }

  Value load(Builder& b, Value old, const Inst& inst) {
    Access access = inst.access();
    if (!access.isPlain()) return kNoValue;
    const PointerOffset place = constantOffsetOf(b.types, f_, inst.in[0]);
    if (const Value constant = constantAt(b, place, inst.type)) return constant;

    // With nothing else to tell them apart, such loads are numbered like pure operations.
    const bool isConstant = f_.type(place.base).space() == MemorySpaces::of(module_.arch).constant;
    if (module_.arch == Arch::Amdgpu && (isConstant || access.invariant)) {
      access.invariant = true;
      access.aliasType = access.aliasScopes = 0;
      f_[old].imm = access.imm();
    }
    return kNoValue;
  }

  Value constantAt(Builder& b, PointerOffset place, Type type) const {
    if (f_.op(place.base) != Op::GlobalAddress || !(type.isInt() || type.isFloat())) return kNoValue;
    const Global& global = module_.globals[f_[place.base].imm];
    if (!global.isFixed || type.width() > 64 || type.width() % 8 != 0) return kNoValue;
    llvm::SmallVector<Value, 4> lanes;
    for (uint64_t bytes = type.width() / 8; lanes.size() < type.lanes();) {
      const std::optional<uint64_t> bits =
          bitsAt(module_, global.initializer, place.bytes + lanes.size() * bytes, bytes);
      if (!bits) return kNoValue;
      lanes.push_back(b.constant(type.element(), *bits));
    }
    return b.construct(type, lanes);
  }

  const Module& module_;
  Function& f_;
  Hints hints_;
  Facts facts_;
};

} // namespace

void simplifySweep(const Module& module, Function& function, Hints hints) {
  Simplifier simplifier(module, function, hints);
  rewrite(module, function, simplifyRules,
          [&](Builder& b, Value old, const Inst& inst) { return simplifier.visit(b, old, inst); });
}

void simplifyByFacts(Context& context, Function& function) { simplifySweep(context.module, function, Hints::kUsedUp); }

void dropHints(Context& context, Function& function) {
  bool asks = false;
  for (Block& block : function.blocks) {
    std::erase_if(block.insts, [&](Value value) {
      Inst& inst = function[value];
      asks |= inst.op == Op::IsConstant;
      if (is(inst.op, trait::Accesses)) {
        Access access = inst.access();
        access.aliasType = access.aliasScopes = 0;
        inst.imm = access.imm();
      }
      return inst.op == Op::Assume || inst.op == Op::Renew;
    });
    block.unrollHint = kNoUnrollHint;
  }
  function.aliasScopes = {};
  if (!asks) return;
  rewrite(context.module, function, nullptr, [](Builder& b, Value, const Inst& inst) {
    return inst.op == Op::IsConstant ? b.constant(kI1, b.function.isConst(inst.in[0])) : kNoValue;
  });
}

} // namespace burin
