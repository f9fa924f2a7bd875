// Cancels the operations that build vectors and aggregates against those that take them apart. See fold.h.
#include "ir/builder.h"
#include "ir/fold.h"

#include <algorithm>
#include <cstring>

namespace burin {
namespace {

/// How many insertions and shuffles an extraction looks through.
constexpr unsigned kMaxSteps = 256;

/// How long a run of insertions may be and still be seen as a splat.
constexpr unsigned kMaxSplatLanes = 16;

Value dataElement(Builder& b, const Inst& data, Type type, uint64_t offset) {
  const std::string& bytes = b.module.blobs[data.imm];
  uint64_t bits = 0;
  if (offset < bytes.size())
    std::memcpy(&bits, &bytes[offset], std::min(b.types.storeSize(type), bytes.size() - offset));
  return b.constant(type, bits);
}

Value foldExtract(Builder& b, Type type, const Value start, uint64_t index) {
  const Function& f = b.function;
  Value from = start;
  for (unsigned step = 0; step < kMaxSteps; ++step) {
    const Inst source = f[from];
    if (source.type == type) return from; // a shuffle of scalars
    if (source.op == Op::Construct || source.op == Op::Composite) return f.operand(from, index);
    if (source.op == Op::Undef) return b.undef(type);
    if (source.op == Op::Const) return b.constant(type, source.imm);
    if (source.op == Op::Data && type.hasSmallNumbers() && !type.isVector())
      return dataElement(b, source, type, b.types.memberOffset(source.type, index));
    if (source.op == Op::Insert) {
      if (source.imm == index) return source.in[1];
      from = source.in[0];
    } else if (source.op == Op::Shuffle) {
      const Value lane = b.extract(source.in[2], index);
      if (!f.isConst(lane)) return b.undef(type);
      const unsigned lanes = f.type(source.in[0]).lanes();
      from = f[lane].imm < lanes ? source.in[0] : source.in[1];
      index = f[lane].imm % lanes;
    } else {
      return from == start ? kNoValue : b.extract(from, index);
    }
  }
  return kNoValue;
}

/// A constant if all members are; or the value whose members these are, each in its own place.
Value foldConstruct(Function& f, Type type, Values members) {
  if (std::ranges::all_of(members, [&](Value member) { return is(f.op(member), trait::Constant); }))
    return f.composite(type, members);
  const Value whole = f[members[0]].in[0];
  for (unsigned i = 0; i < members.size(); ++i) {
    const Inst& member = f[members[i]];
    if (member.op != Op::Extract || member.imm != i || member.in[0] != whole) return kNoValue;
  }
  return f.type(whole) == type ? whole : kNoValue;
}

bool bitOf(const Module& module, const Inst& leaf, unsigned bit) {
  if (leaf.op != Op::Data) return bit < 64 && (leaf.imm >> bit & 1);
  const std::string& bytes = module.blobs[leaf.imm];
  return bit / 8 < bytes.size() && (bytes[bit / 8] >> bit % 8 & 1);
}

/// Reinterprets a constant whose lanes, before and after, are numbers of at most 64 bits.
Value foldConstantBitcast(Builder& b, Type to, Value constant) {
  const Type from = b.type(constant);
  if (b.function.op(constant) == Op::Undef) return b.undef(to);
  if (b.function.isConst(constant, 0) && !to.isPointer()) return b.constant(to, 0);
  if (!to.hasSmallNumbers() || from.isPointer()) return kNoValue;
  const Inst source = b.function[constant];
  if (source.op == Op::Const && to.width() == from.width()) return b.constant(to, source.imm);
  if (from.isVector() && !from.hasSmallNumbers()) return kNoValue;

  llvm::SmallVector<uint64_t, 16> lanes(to.lanes());
  for (unsigned lane = 0, position = 0; lane < from.lanes(); ++lane) {
    const Inst part = b.function[b.extract(constant, lane)];
    if (part.op != Op::Const && part.op != Op::Undef && part.op != Op::Data) return kNoValue;
    for (unsigned bit = 0; bit < from.width(); ++bit, ++position) {
      const uint64_t set = bitOf(b.module, part, bit);
      lanes[position / to.width()] |= set << position % to.width();
    }
  }
  llvm::SmallVector<Value, 16> members;
  for (const uint64_t bits : lanes) members.push_back(b.constant(to.element(), bits));
  return b.construct(to, members);
}

} // namespace

Value splatSource(const Function& f, Value vector) {
  const auto isAll = [](Values values, auto test) { return std::ranges::all_of(values, test); };
  const Inst* inst = &f[vector];
  if (inst->op == Op::Construct) {
    const Value first = f.operand(vector, 0);
    return isAll(f.operands(vector), [&](Value lane) { return lane == first; }) ? first : kNoValue;
  }
  if (inst->op == Op::Shuffle && f.isConst(inst->in[2], 0)) { // each lane is lane 0 of the first operand
    const Inst& from = f[inst->in[0]];
    if (!from.type.isVector()) return inst->in[0];
    return from.op == Op::Insert && from.imm == 0 ? from.in[1] : kNoValue;
  }
  if (inst->op != Op::Insert || inst->type.lanes() > kMaxSplatLanes) return kNoValue;
  const Value scalar = inst->in[1];
  uint64_t missing = lowMask(inst->type.lanes()); // a bit for each lane that no insertion so far has filled
  for (; inst->op == Op::Insert && inst->in[1] == scalar && (missing >> inst->imm & 1); inst = &f[inst->in[0]])
    missing ^= uint64_t{1} << inst->imm;
  return missing ? kNoValue : scalar;
}

Value foldComposite(Builder& b, const Inst& inst, Values operands) {
  Function& f = b.function;
  switch (inst.op) {
  case Op::Extract: return foldExtract(b, inst.type, operands[0], inst.imm);
  case Op::Construct: return foldConstruct(f, inst.type, operands);
  case Op::Shuffle: {
    if (inst.type.isVector()) return kNoValue;
    if (!f.isConst(operands[2])) return b.undef(inst.type);
    const uint64_t lane = f[operands[2]].imm, lanes = f.type(operands[0]).lanes();
    return b.extract(lane < lanes ? operands[0] : operands[1], lane % lanes);
  }
  case Op::ExtractAt:
  case Op::InsertAt: {
    if (!f.isConst(operands.back())) return kNoValue;
    const uint64_t lane = f[operands.back()].imm;
    if (lane >= f.type(operands[0]).lanes()) return b.undef(inst.type);
    if (inst.op == Op::ExtractAt) return b.extract(operands[0], lane);
    return inst.type.isVector() ? b.make(Op::Insert, inst.type, operands.first(2), 0, lane) : operands[1];
  }
  case Op::Bitcast:
    if (f.type(operands[0]) == inst.type) return operands[0];
    if (f.op(operands[0]) == Op::Bitcast) return b.cast(Op::Bitcast, f[operands[0]].in[0], inst.type);
    return is(f.op(operands[0]), trait::Constant) ? foldConstantBitcast(b, inst.type, operands[0]) : kNoValue;
  default: return kNoValue;
  }
}

} // namespace burin
