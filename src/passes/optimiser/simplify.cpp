// The simplifications that rules cannot state, because they depend on the place in the function or on memory.
#include "passes/optimiser/simplify.h"

#include "ir/fold.h"
#include "passes/gep_offset.h"
#include "passes/optimiser/facts.h"
#include "passes/optimiser/passes.h"
#include "passes/prepare.h"
#include "passes/rule_sets.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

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
    if (inst.type.isVector() && !inst.type.isPointer() && inst.type.width() == bytes * 8 && offset % bytes == 0) {
      const Inst& lane =
          inst.op == Op::Composite ? module.initializers[module.initializers.operand(constant, offset / bytes)] : inst;
      if (lane.op == Op::Const) return lane.imm;
    }
    if (inst.op == Op::Data && offset + bytes <= module.blobs[inst.imm].size()) {
      uint64_t bits = 0;
      std::memcpy(&bits, &module.blobs[inst.imm][offset], bytes);
      return bits;
    }
    if (inst.op != Op::Composite || !inst.type.isAggregate()) return std::nullopt;
    const auto members = std::views::iota(uint32_t{0}, inst.count);
    const auto startsNoLater = [&](uint32_t each) { return types.memberOffset(inst.type, each) <= offset; };
    const uint32_t member = *std::ranges::partition_point(members, startsNoLater) - 1; // the last that does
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
    case Op::Phi: return unchangingStart(b, old, inst);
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
      std::optional<bool> answer = facts_.decide(inst.op, inst.in[0], inst.in[1]);
      if (!answer && f_.type(inst.in[0]).isPointer() && inst.type == kI1) answer = comparePointers(inst);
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
    case Op::Add:
      if (module_.target.has(Target::kFullyOptimised) && f_.op(inst.in[0]) == Op::Phi)
        f_[old].flags |= facts_.provenFlags(inst); // addresses can then step with it
      return kNoValue;
    case Op::Select: return choiceByEdge(b, inst);
    case Op::Or: // disjoint if each bit is 0 in one operand or the other
      if (inst.type.width() <= 64 &&
          (b.known(inst.in[0]).zeros | b.known(inst.in[1]).zeros) == lowMask(inst.type.width()))
        f_[old].flags |= flag::Disjoint;
      return kNoValue;
    case Op::SExt: return extension(b, inst);
    case Op::Insert:
      return is(f_.op(inst.in[0]), trait::Constant) && f_.isConst(inst.in[1]) ? constantVector(b, inst)
                                                                              : rebuiltVector(b, inst);
    case Op::Store: return store(b, inst);
    case Op::Load: return load(b, old, inst);
    case Op::Gep:
    case Op::SpaceCast:
    case Op::IntToPtr: return module_.target.has(Target::kNumericPointers) ? pointer(b, inst) : kNoValue;
    default: return kNoValue;
    }
  }

private:
  /// Replaces the operands that are known to be constants here, and gives whether there were any. Not those of a phi,
  /// which are used in its predecessors; nor of what may cross lanes, and so read lanes that the facts are not about.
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

  /// A loop's phi is the constant that it starts with, if one round with that value gives it again. The index of a ring
  /// of one buffer is such a phi.
  Value unchangingStart(const Builder& b, Value phi, const Inst& inst) {
    if (inst.count != 2 || f_.isConst(inst.in[0]) == f_.isConst(inst.in[1])) return kNoValue;
    const unsigned back = f_.isConst(inst.in[0]) ? 1 : 0; // the edge that must come round the loop
    if (f_.blocks[b.block()].preds[back] < b.block()) return kNoValue;
    const Value start = inst.in[1 - back];
    return evaluate(b, inst.in[back], phi, start, 0) == start ? start : kNoValue;
  }

  /// The constant that a value is if `phi` is `given`.
  Value evaluate(const Builder& b, Value value, Value phi, Value given, unsigned depth) {
    constexpr unsigned kMaxDepth = 4;
    value = b.resolve(value);
    if (value == phi || f_.isConst(value)) return value == phi ? given : value;
    const Inst inst = f_[value];
    if (depth == kMaxDepth || !is(inst.op, trait::Pure | trait::Lanewise) || inst.type.isFloat()) return kNoValue;
    llvm::SmallVector<Value, 3> constants;
    for (unsigned index = 0; index < inst.count; ++index) {
      const Value constant = constants.emplace_back(evaluate(b, inst.in[index], phi, given, depth + 1));
      if (!constant) return kNoValue;
      if (inst.op == Op::Select) return evaluate(b, inst.in[f_.isConst(constant, 0) ? 2 : 1], phi, given, depth + 1);
    }
    return foldConstants(f_, inst, constants);
  }

  /// A choice of a phi, on the very condition that led to this block, is a phi.
  Value choiceByEdge(Builder& b, const Inst& select) {
    const auto isOwnPhi = [&](Value value) { return f_.op(value) == Op::Phi && b.isInThisBlock(value); };
    const auto& preds = f_.blocks[b.block()].preds;
    if (preds.size() != 2 || (!isOwnPhi(select.in[1]) && !isOwnPhi(select.in[2]))) return kNoValue;
    std::array<Value, 2> operands{};
    for (const unsigned edge : {0, 1}) {
      const std::optional<bool> holds = facts_.onEdge(select.in[0], preds[edge]);
      const Value chosen = select.in[holds.value_or(false) ? 1 : 2];
      if (!holds || (b.isInThisBlock(chosen) && !isOwnPhi(chosen))) return kNoValue;
      operands[edge] = isOwnPhi(chosen) ? f_.operand(chosen, edge) : chosen;
    }
    return b.phi(select.type, operands);
  }

  /// The operand that a minimum or a maximum is known to give.
  Value extreme(const Inst& inst) {
    const Op atMost = inst.op == Op::SMin || inst.op == Op::SMax ? Op::Sle : Op::Ule;
    const bool isMaximum = inst.op == Op::SMax || inst.op == Op::UMax;
    for (const unsigned side : {0, 1})
      if (facts_.decide(atMost, inst.in[side], inst.in[1 - side]).value_or(false))
        return inst.in[isMaximum ? 1 - side : side];
    return kNoValue;
  }

  /// Two offsets from one pointer, or a variable and null.
  std::optional<bool> comparePointers(const Inst& inst) const {
    if (inst.op != Op::Eq && inst.op != Op::Ne) return std::nullopt;
    const TypeTable& types = module_.types;
    const PointerOffset a = constantOffsetOf(types, f_, inst.in[0]), b = constantOffsetOf(types, f_, inst.in[1]);
    const auto distance = static_cast<int64_t>(a.bytes - b.bytes);
    if (a.base == b.base && f_.op(a.base) != Op::Undef && llvm::isInt<32>(distance))
      return (distance == 0) == (inst.op == Op::Eq);
    const bool isGeneric = f_.type(inst.in[1]).space() == module_.target.spaces.generic;
    if (isGeneric && f_.isConst(inst.in[1], 0) && f_.op(a.base) == Op::Alloca &&
        a.bytes <= types.allocSize(f_[a.base].slot().type))
      return inst.op == Op::Ne;
    return std::nullopt;
  }

  /// Folds the insertion of a constant into a constant vector.
  static Value constantVector(Builder& b, const Inst& insert) {
    constexpr unsigned kMaxLanes = 16;
    if (!insert.type.isVector() || insert.type.lanes() > kMaxLanes) return kNoValue;
    llvm::SmallVector<Value, kMaxLanes> lanes;
    for (unsigned lane = 0; lane < insert.type.lanes(); ++lane)
      lanes.push_back(lane == insert.imm ? insert.in[1] : b.extract(insert.in[0], lane));
    return b.construct(insert.type, lanes);
  }

  /// The vector whose lanes a run of insertions puts back in their places.
  Value rebuiltVector(const Builder& b, const Inst& last) const {
    if (!last.type.isVector() || last.imm + 1 != last.type.lanes() || f_.op(last.in[1]) != Op::Extract) return kNoValue;
    const Value whole = f_.operand(last.in[1], 0);
    const Inst* insert = &last;
    for (unsigned lane = last.type.lanes(); lane-- > 0; insert = &f_[insert->in[0]]) {
      const Inst& member = f_[insert->in[1]];
      if (insert->op != Op::Insert || insert->imm != lane || member.op != Op::Extract || member.imm != lane ||
          member.in[0] != whole)
        return kNoValue;
    }
    return b.type(whole) == last.type ? whole : kNoValue;
  }

  /// `v.w = x` on a vector in memory loads it all, and stores it all again. With no write between, one lane will do.
  Value store(Builder& b, const Inst& inst) {
    const Inst insert = f_[inst.in[1]];
    if (insert.op != Op::Insert || !insert.type.isVector() || insert.type.width() % 8 != 0 ||
        !module_.target.has(Target::kNumericPointers))
      return kNoValue;
    const Inst& load = f_[insert.in[0]];
    if (load.op != Op::Load || load.in[0] != inst.in[0] || !load.access().isPlain() || !inst.access().isPlain())
      return kNoValue;
    constexpr unsigned kMaxBetween = 32;
    const std::vector<Value>& placed = f_.blocks[b.block()].insts;
    const auto recent = std::span(placed).last(std::min<size_t>(placed.size(), kMaxBetween));
    const auto last = std::find_if(recent.rbegin(), recent.rend(), [&](Value value) {
      return value == insert.in[0] || is(f_.op(value), trait::Writes);
    });
    if (last == recent.rend() || *last != insert.in[0]) return kNoValue;
    const uint64_t offset = insert.imm * b.types.storeSize(insert.type.element());
    b.store(b.offset(inst.in[0], b.constant(b.types.offsetType(f_.type(inst.in[0]).space()), offset)), insert.in[1],
            inst.access().at(offset));
    return Builder::kErased;
  }

  /// The sign extension of what is not negative is a zero extension. A sum or a product keeps its own: that lets an
  /// address take it apart, by its `nsw`.
  Value extension(Builder& b, const Inst& inst) {
    const Op source = f_.op(inst.in[0]);
    if (source == Op::Add || source == Op::Mul || source == Op::Shl || !facts_.isNonNegative(inst.in[0]))
      return kNoValue;
    return b.cast(Op::ZExt, inst.in[0], inst.type);
  }

  /// One spelling for a constant offset, so that equal addresses are one value. SPIR-V wants the types that this drops.
  Value pointer(Builder& b, const Inst& inst) {
    const Inst source = f_[f_.operands(inst)[0]];
    if (inst.op == Op::SpaceCast) return cancelSpaceCasts(module_, f_, inst);
    if (inst.op == Op::IntToPtr) {
      const bool keepsAll = source.op == Op::PtrToInt && b.types.bitSize(source.type) == b.types.bitSize(inst.type);
      return keepsAll && f_.type(source.in[0]) == inst.type ? source.in[0] : kNoValue;
    }
    std::optional<PointerOffset> offset = asConstantOffset(b.types, f_, inst);
    if (!offset) return withNarrowIndices(b, inst);
    Flags flags = inst.flags & flag::InBounds;
    if (const std::optional<PointerOffset> inner = asConstantOffset(b.types, f_, source)) {
      offset = PointerOffset{inner->base, inner->bytes + offset->bytes};
      flags &= source.flags;
    } else if (offset->bytes && inst.imm == kI8.raw() && f_.type(inst.in[1]) == b.types.offsetType(inst.type.space())) {
      return kNoValue; // it has that spelling already
    }
    return b.offset(offset->base, b.constant(b.types.offsetType(inst.type.space()), offset->bytes), flags);
  }

  /// C's indices have 64 bits, of which an address in LDS or on the stack needs 32.
  Value withNarrowIndices(Builder& b, const Inst& gep) {
    const Type narrow = b.types.offsetType(gep.type.space());
    const auto isWide = [&](Value index) { return !f_.isConst(index) && b.type(index).width() > narrow.width(); };
    llvm::SmallVector<Value, 4> operands(f_.operands(gep).begin(), f_.operands(gep).end());
    if (gep.type.isVector() || llvm::none_of(llvm::drop_begin(operands), isWide)) return kNoValue;
    for (Value& index : llvm::drop_begin(operands))
      if (isWide(index)) index = b.resize(index, narrow);
    return b.make(Op::Gep, gep.type, operands, gep.flags & flag::InBounds, gep.imm);
  }

  Value load(Builder& b, Value old, const Inst& inst) {
    Access access = inst.access();
    if (!access.isPlain()) return kNoValue;
    const PointerOffset place = constantOffsetOf(b.types, f_, inst.in[0]);
    if (const Value constant = constantAt(b, place, inst.type)) return constant;

    // With nothing else to tell them apart, such loads are numbered like pure operations.
    const bool isConstant = f_.type(place.base).space() == module_.target.spaces.constant;
    if (module_.target.has(Target::kFullyOptimised) && (isConstant || access.invariant)) {
      access.invariant = true;
      f_[old].imm = access.withoutAliasHints().imm();
    }
    return kNoValue;
  }

  Value constantAt(Builder& b, PointerOffset place, Type type) const {
    if (f_.op(place.base) != Op::GlobalAddress || !type.hasSmallNumbers()) return kNoValue;
    const Global& global = module_.globals[f_[place.base].imm];
    if (!global.isFixed || type.width() % 8 != 0) return kNoValue;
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

void simplifySweep(const Module& module, Function& function, Hints hints, Visitor targetFolds) {
  if (module.target.has(Target::kFullyOptimised)) splitStructPhis(module.types, function);
  Simplifier simplifier(module, function, hints);
  rewrite(module, function, simplifyRawRules, [&](Builder& b, Value old, const Inst& inst) {
    const Value simpler = simplifier.visit(b, old, inst);
    return simpler || !targetFolds ? simpler : targetFolds(b, old, Inst(function[old]));
  });
}

void dropHints(Context& context, Function& function) {
  bool asksIfConstant = false;
  for (Block& block : function.blocks) {
    std::erase_if(block.insts, [&](Value value) {
      Inst& inst = function[value];
      asksIfConstant |= inst.op == Op::IsConstant;
      if (is(inst.op, trait::Accesses)) inst.imm = inst.access().withoutAliasHints().imm();
      return inst.op == Op::Assume || inst.op == Op::Renew;
    });
    block.unrollHint = kNoUnrollHint;
  }
  function.aliasScopes = {};
  if (!asksIfConstant) return;
  rewrite(context.module, function, nullptr, [](Builder& b, Value, const Inst& inst) {
    return inst.op == Op::IsConstant ? b.constant(kI1, b.function.isConst(inst.in[0])) : kNoValue;
  });
}

} // namespace burin
