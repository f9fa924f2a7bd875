// The legaliser would give each element of a vector a register of its own. Here narrow vectors are cast to dwords
// around whatever can be done on a whole dword; the `memory` pass then cancels the casts against each other. What
// each operation becomes is in rules/amdgpu/lower_packed.rules.
#include "amdgpu/lower/words.h"
#include "amdgpu/passes.h"
#include "passes/rule_sets.h"

#include <llvm/ADT/DenseSet.h>

#include <algorithm>

namespace burin::amdgpu {
namespace {

/// Longer vectors are left to the legaliser, which has limits for them.
constexpr unsigned kMaxLanes = 128;

/// Whether its elements are narrow, and fill whole dwords.
bool packs(Type type) {
  return type.isVector() && !type.isPointer() && (type.width() == 8 || type.width() == 16) &&
         type.width() * type.lanes() % 32 == 0 && type.lanes() <= kMaxLanes;
}

/// Whether it can be cut into one operation for each dword. The rules say whether those exist.
bool mayPack(const Function& f, const Inst& inst) {
  if (!packs(inst.type) || !is(inst.op, trait::Lanewise)) return false;
  const auto isAlike = [&](Value operand) { return f.type(operand) == inst.type || f.type(operand) == kI1; };
  return std::ranges::all_of(f.operands(inst), isAlike);
}

bool indexesPacked(const Function& f, const Inst& inst) {
  return (inst.op == Op::ExtractAt || inst.op == Op::InsertAt) && packs(f.type(inst.in[0]));
}

/// A run-time index chooses among dwords, which are fewer than the elements, and then gives a shift.
Value indexByDword(Builder& b, const Inst& inst) {
  const Type type = b.type(inst.in[0]), bits = Type::integer(type.width()), dwords = dwordsFor(b, type);
  const Value all = b.cast(Op::Bitcast, inst.in[0], dwords), index = b.resize(inst.in[inst.count - 1], kI32);
  const Value firstBit = b.withConstant(Op::Shl, index, std::countr_zero(type.width()));
  const Value place = b.withConstant(Op::LShr, index, std::countr_zero(32 / type.width()));
  const Value shift = b.withConstant(Op::And, firstBit, 31);
  if (inst.op == Op::ExtractAt) {
    const Value word = dwords.isVector() ? b.make(Op::ExtractAt, kI32, {all, place}) : all;
    return b.cast(Op::Bitcast, b.resize(b.binary(Op::LShr, word, shift), bits), inst.type);
  }
  const Value mask = b.binary(Op::Shl, b.constant(kI32, lowMask(type.width())), shift);
  const Value others = b.withConstant(Op::Xor, mask, ~uint64_t{0});
  const Value element = b.binary(Op::Shl, b.resize(b.cast(Op::Bitcast, inst.in[1], bits), kI32), shift);
  llvm::SmallVector<Value, 8> words;
  for (unsigned i = 0; i < dwords.lanes(); ++i) {
    const Value old = b.extract(all, i);
    const Value updated = b.binary(Op::Or, b.binary(Op::And, old, others), element);
    words.push_back(dwords.isVector() ? b.select(b.withConstant(Op::Eq, place, i), updated, old) : updated);
  }
  return b.cast(Op::Bitcast, b.construct(dwords, words), type);
}

bool mayContract(const Inst& inst) {
  return packs(inst.type) && inst.type.element() == kF16 && inst.has(flag::Contract);
}

/// Products must meet their sums while they are still floats. For scalars there is time for that later.
void fuseProducts(const Module& module, Function& function) {
  rewrite(module, function, nullptr, [](Builder& b, Value /*old*/, const Inst& inst) {
    const bool isSum = inst.op == Op::FAdd || inst.op == Op::FSub;
    return isSum && mayContract(inst) ? simplifyAmdgpuRules(b, inst) : kNoValue;
  });
}

class Packer {
public:
  Packer(const Module& module, Function& function) : module_(module), f_(function) {}

  void run() {
    const auto isFusable = [](const Inst& inst) { return inst.op == Op::FMul && mayContract(inst); };
    if (f_.anyInstruction(isFusable)) fuseProducts(module_, f_);
    bool isNeeded = false;
    for (BlockId block = 0; block < f_.blocks.size(); ++block) {
      isNeeded |= packPhis(block);
      for (const Value value : f_.blocks[block].insts) {
        isNeeded |= mayPack(f_, f_[value]) || indexesPacked(f_, f_[value]);
        if (f_.type(value).isVector()) leaveDifferencesApart(f_[value]);
      }
    }
    if (!isNeeded) return;
    rewrite(module_, f_, nullptr, [this](Builder& b, Value old, const Inst& inst) { return visit(b, old, inst); });
  }

private:
  /// The rules make one instruction of an absolute difference that is widened to be summed, if they see its lanes.
  void leaveDifferencesApart(const Inst& user) {
    if (user.op != Op::ZExt && user.op != Op::Abs) return;
    const Inst& gap = f_[user.in[0]];
    if (user.op == Op::Abs) { // abs(zext(a) - b)
      if (gap.op == Op::Sub && f_.op(gap.in[0]) == Op::ZExt) apart_.insert(user.in[0]);
    } else if (gap.op == Op::Sub && f_.op(gap.in[0]) == Op::UMax && f_.op(gap.in[1]) == Op::UMin) {
      // zext(max(a, b) - min(a, b))
      for (const Value part : {user.in[0], gap.in[0], gap.in[1]}) apart_.insert(part);
    } else if (gap.op == Op::Select && f_.op(gap.in[1]) == Op::Sub && f_.op(gap.in[2]) == Op::Sub) {
      // zext(a > b ? a - b : b - a)
      for (const Value part : {gap.in[1], gap.in[2]}) apart_.insert(part);
    }
  }

  /// Each such phi becomes a cast of a new one, so that its users need no change.
  bool packPhis(BlockId block) {
    const auto isPacked = [&](Value phi) { return packs(f_.type(phi)); };
    if (std::ranges::none_of(f_.phis(block), isPacked)) return false;
    const size_t count = f_.phis(block).size();
    llvm::SmallVector<Value, 8> casts;
    for (size_t place = 0; place < count; ++place) {
      const Value phi = f_.blocks[block].insts[place];
      if (!isPacked(phi)) continue;
      const Type dwords = kI32.withLanes(f_.type(phi).width() * f_.type(phi).lanes() / 32);
      llvm::SmallVector<Value, 4> inputs;
      for (const BlockId pred : f_.blocks[block].preds) {
        inputs.push_back(f_.add(Op::Bitcast, dwords, {f_.operand(phi, inputs.size())}));
        f_.blocks[pred].insts.insert(f_.blocks[pred].insts.end() - 1, inputs.back());
      }
      const Value whole = f_.add(Op::Phi, dwords, inputs);
      f_.blocks[block].insts[place] = whole;
      f_[phi] = {Op::Bitcast, 0, f_.type(phi), 1, {whole}};
      casts.push_back(phi);
    }
    std::vector<Value>& insts = f_.blocks[block].insts;
    insts.insert(insts.begin() + count, casts.begin(), casts.end());
    return true;
  }

  Value visit(Builder& b, Value old, const Inst& inst) {
    if (indexesPacked(f_, inst) && !f_.isConst(inst.in[inst.count - 1])) return indexByDword(b, inst);
    if (!mayPack(f_, inst) || apart_.contains(old)) return kNoValue;
    const Type dwords = dwordsFor(b, inst.type);
    llvm::SmallVector<Value, 8> results;
    for (unsigned dword = 0; dword < dwords.lanes(); ++dword) {
      const Value packed = lowerPackedRules(b, partOf(b, inst, dword));
      if (!packed) return kNoValue;
      results.push_back(b.cast(Op::Bitcast, packed, kI32));
    }
    return b.cast(Op::Bitcast, b.construct(dwords, results), inst.type);
  }

  /// The same operation on the lanes of one dword.
  static Inst partOf(Builder& b, Inst inst, unsigned dword) {
    const Type dwords = dwordsFor(b, inst.type);
    inst.type = inst.type.withLanes(32 / inst.type.width());
    for (Value& operand : std::span(inst.in, inst.count))
      if (b.type(operand) != kI1)
        operand = b.cast(Op::Bitcast, b.extract(b.cast(Op::Bitcast, operand, dwords), dword), inst.type);
    return inst;
  }

  const Module& module_;
  Function& f_;
  llvm::SmallDenseSet<Value, 8> apart_; // left to the legaliser
};

} // namespace

void packNarrowVectors(Context& context, Function& function) { Packer(context.module, function).run(); }

} // namespace burin::amdgpu
