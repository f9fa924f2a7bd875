// The legaliser would give each element of a vector a register of its own. Here narrow vectors are cast to dwords
// around whatever can be done on a whole dword; the `memory` pass then cancels the casts against each other.
#include "amdgpu/lower/intrinsics.h"
#include "amdgpu/passes.h"
#include "ir/builder.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <algorithm>

namespace burin::amdgpu {
namespace {

constexpr uint64_t kSigns = 0x80008000;
/// Longer vectors are left to the legaliser, which has limits for them.
constexpr unsigned kMaxLanes = 128;

constexpr std::pair<Op, Op> kPackedForms[] = {
    {Op::FAdd, Op::AmdPkFAdd},   {Op::FSub, Op::AmdPkFAdd},   {Op::FMul, Op::AmdPkFMul},   {Op::Fma, Op::AmdPkFma},
    {Op::FMulAdd, Op::AmdPkFma}, {Op::MinNum, Op::AmdPkFMin}, {Op::MaxNum, Op::AmdPkFMax}, {Op::Add, Op::AmdPkAdd},
    {Op::Sub, Op::AmdPkSub},     {Op::Mul, Op::AmdPkMul},     {Op::Shl, Op::AmdPkShl},     {Op::LShr, Op::AmdPkLShr},
    {Op::AShr, Op::AmdPkAShr},   {Op::UMin, Op::AmdPkUMin},   {Op::UMax, Op::AmdPkUMax},   {Op::SMin, Op::AmdPkSMin},
    {Op::SMax, Op::AmdPkSMax},
};

/// Whether its elements are narrow, and fill whole dwords.
bool packs(Type type) {
  return type.isVector() && !type.isPointer() && (type.width() == 8 || type.width() == 16) &&
         type.width() * type.lanes() % 32 == 0 && type.lanes() <= kMaxLanes;
}

/// Op::None if there is none.
Op formOnDwords(const Function& f, const Inst& inst) {
  if (!packs(inst.type)) return Op::None;
  switch (inst.op) {
  case Op::And:
  case Op::Or:
  case Op::Xor: return inst.op;
  case Op::Select: return f.type(inst.in[0]) == kI1 ? inst.op : Op::None;
  case Op::FNeg: return Op::Xor;
  case Op::FAbs: return Op::And;
  default: break;
  }
  if (inst.type.element() != kF16 && inst.type.element() != kI16) return Op::None;
  const auto* form = std::ranges::find(kPackedForms, inst.op, &std::pair<Op, Op>::first);
  return form == std::end(kPackedForms) ? Op::None : form->second;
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

bool isFloatResult(Op op) { return op >= Op::AmdPkFAdd && op <= Op::AmdPkFMax; }

class Packer {
public:
  Packer(const Module& module, Function& function) : module_(module), f_(function) {}

  void run() {
    bool isNeeded = false;
    for (BlockId block = 0; block < f_.blocks.size(); ++block) {
      isNeeded |= packPhis(block);
      for (const Value value : f_.blocks[block].insts) {
        isNeeded |= formOnDwords(f_, f_[value]) != Op::None || indexesPacked(f_, f_[value]);
        if (f_.type(value).isVector()) leaveGapsApart(f_[value]);
      }
    }
    if (!isNeeded) return;
    uses_ = f_.countUses();
    rewrite(module_, f_, nullptr, [this](Builder& b, Value old, const Inst& inst) { return visit(b, old, inst); });
  }

private:
  /// The rules make one instruction of an absolute difference that is widened to be summed, if they see its lanes.
  void leaveGapsApart(const Inst& user) {
    if (user.op != Op::ZExt && user.op != Op::Abs) return;
    const Inst& gap = f_[user.in[0]];
    if (user.op == Op::Abs) {
      if (gap.op == Op::Sub && f_.op(gap.in[0]) == Op::ZExt) apart_.insert(user.in[0]);
    } else if (gap.op == Op::Sub && f_.op(gap.in[0]) == Op::UMax && f_.op(gap.in[1]) == Op::UMin) {
      for (const Value part : {user.in[0], gap.in[0], gap.in[1]}) apart_.insert(part);
    } else if (gap.op == Op::Select && f_.op(gap.in[1]) == Op::Sub && f_.op(gap.in[2]) == Op::Sub) {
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
      const Value whole = f_.blocks[block].insts[place] = f_.add(Op::Phi, dwords, inputs);
      f_[casts.emplace_back(phi)] = {Op::Bitcast, 0, f_.type(phi), 1, {whole}};
    }
    std::vector<Value>& insts = f_.blocks[block].insts;
    insts.insert(insts.begin() + count, casts.begin(), casts.end());
    return true;
  }

  Value visit(Builder& b, Value old, const Inst& inst) {
    if (indexesPacked(f_, inst) && !f_.isConst(inst.in[inst.count - 1])) return indexByDword(b, inst);
    const Op op = formOnDwords(f_, inst);
    if (op == Op::None || apart_.contains(old)) return kNoValue;
    const Type dwords = dwordsFor(b, inst.type);
    llvm::SmallVector<Value, 8> results;
    for (unsigned i = 0; i < dwords.lanes(); ++i) {
      llvm::SmallVector<Value, 3> in;
      for (const Value operand : std::span(inst.in, inst.count))
        in.push_back(b.type(operand) == kI1 ? operand : b.extract(b.cast(Op::Bitcast, operand, dwords), i));
      results.push_back(onDword(b, op, inst, in));
      if (inst.op == Op::FMul)
        fusable_.try_emplace(results.back(), true).first->second &= inst.has(flag::Contract) && uses_[old] == 1;
    }
    return b.cast(Op::Bitcast, b.construct(dwords, results), inst.type);
  }

  Value onDword(Builder& b, Op op, const Inst& inst, llvm::SmallVectorImpl<Value>& in) {
    const auto negated = [&](Value halves) { return b.withConstant(Op::Xor, halves, kSigns); };
    switch (inst.op) {
    case Op::FNeg: return negated(in[0]);
    case Op::FAbs: return b.withConstant(Op::And, in[0], ~kSigns);
    case Op::MinNum:
    case Op::MaxNum: // the instruction gives NaN for a signalling one, so its operands are made quiet
      for (Value& operand : in)
        if (!inst.has(flag::NoNaN) && !isFloatResult(f_.op(operand)))
          operand = b.binary(Op::AmdPkFMax, operand, operand);
      break;
    case Op::FAdd:
    case Op::FSub:
      for (unsigned i = 0; i < 2 && inst.has(flag::Contract); ++i) {
        if (!fusable_.lookup(in[i])) continue;
        Value sources[] = {f_[in[i]].in[0], f_[in[i]].in[1], in[1 - i]};
        if (inst.op == Op::FSub) sources[i ? 0 : 2] = negated(sources[i ? 0 : 2]);
        return b.make(Op::AmdPkFma, kI32, sources);
      }
      if (inst.op == Op::FSub) in[1] = negated(in[1]);
      break;
    default: break;
    }
    return b.make(op, kI32, in);
  }

  const Module& module_;
  Function& f_;
  std::vector<uint32_t> uses_;
  llvm::SmallDenseSet<Value, 8> apart_;         // left to the legaliser
  llvm::SmallDenseMap<Value, bool, 8> fusable_; // whether an addition may take a product in
};

} // namespace

void packNarrowVectors(Context& context, Function& function) { Packer(context.module, function).run(); }

} // namespace burin::amdgpu
