// Which values vary between lanes is only a guess here. If the wave plan finds that an index does, lanes take turns.
#include "amdgpu/lower/index_registers.h"

#include "amdgpu/spaces.h"
#include "ir/builder.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

/// Fewer elements are as quickly selected. More dwords are past the longest tuple.
constexpr unsigned kMinElements = 5, kMaxDwords = 32;
/// Each carries what varies once round every loop.
constexpr unsigned kSweeps = 3;

bool isUpdate(const Inst& inst) { return inst.op == Op::InsertAt; }

Value indexOf(const Inst& inst) { return inst.in[inst.count - 1]; }

bool canIndex(const Context& context, const Function& f, const Inst& inst) {
  if (inst.op != Op::ExtractAt && !isUpdate(inst)) return false;
  const Type vector = f.type(inst.in[0]);
  if (vector.isPointer() || (vector.width() != 32 && vector.width() != 64)) return false;
  const unsigned dwords = vector.lanes() * vector.width() / 32, limit = context.settings.maxVgprs;
  const bool leavesRoom = !limit || 2 * dwords <= limit;
  return vector.lanes() >= kMinElements && dwords <= kMaxDwords && leavesRoom && f.type(indexOf(inst)).width() <= 64;
}

/// Whether each value is likely to need a vector register.
std::vector<bool> guessVarying(const Function& f) {
  const Dominators dominators(f);
  std::vector<bool> varies(f.size());
  const auto isVarying = [&](Value value) {
    return varies[value] || (f.op(value) == Op::Param && !f.attributes.isKernel);
  };
  const auto guess = [&](const Inst& inst, BlockId block) {
    if (is(inst.op, trait::Uniform)) return false;
    if (std::ranges::any_of(f.operands(inst), isVarying) || isUpdate(inst)) return true;
    if (inst.op == Op::Load)
      return !space::isGlobal(f.type(inst.in[0]).space()) && f.type(inst.in[0]).space() != space::kLocal;
    if (inst.op != Op::Phi) return !is(inst.op, trait::Pure) || is(inst.op, trait::Divergent);
    // Lanes come to a join by different ways if the branch above it varies.
    const bool isHeader = std::ranges::max(f.blocks[block].preds) >= block;
    return !isHeader && std::ranges::any_of(f.operands(f.blocks[dominators.parent(block)].terminator()), isVarying);
  };
  for (unsigned sweep = 0; sweep < kSweeps; ++sweep)
    for (BlockId block = 0; block < f.blocks.size(); ++block)
      for (const Value value : f.blocks[block].insts) varies[value] = guess(f[value], block);
  for (Value value = 1; value < f.size(); ++value) varies[value] = isVarying(value);
  return varies;
}

Value lowerIndexed(Builder& b, const Inst& inst) {
  const Type vector = b.type(inst.in[0]);
  const unsigned size = vector.width() / 32; // of an element
  const Type tupleType = kI32.withLanes(vector.lanes() * size), elementType = size == 1 ? kI32 : kI32.withLanes(size);
  // An index past the end gives poison, but must not reach another value's register.
  Value lane = b.resize(indexOf(inst), kI32);
  if (b.known(lane).maximum(32) >= vector.lanes()) lane = b.withConstant(Op::UMin, lane, vector.lanes() - 1);
  const Value first = b.withConstant(Op::Mul, lane, size);
  Value tuple = b.cast(Op::Bitcast, inst.in[0], tupleType);
  llvm::SmallVector<Value, 2> words;
  for (unsigned word = 0; word < size; ++word) {
    const Value index = b.withConstant(Op::Add, first, word);
    if (isUpdate(inst))
      tuple = b.make(Op::AmdWriteIndexed, tupleType,
                     {index, b.extract(b.cast(Op::Bitcast, inst.in[1], elementType), word), tuple});
    else
      words.push_back(b.make(Op::AmdReadIndexed, kI32, {index, tuple}));
  }
  return b.cast(Op::Bitcast, isUpdate(inst) ? tuple : b.construct(elementType, words), inst.type);
}

} // namespace

void indexRegisters(Context& context, Function& f) {
  const auto isCandidate = [&](const Inst& inst) { return canIndex(context, f, inst); };
  if (!f.anyInstruction(isCandidate)) return;
  const std::vector<bool> varies = guessVarying(f);
  std::vector<bool> isChosen(f.size());
  for (const Block& block : f.blocks)
    for (const Value value : block.insts) // a vector in scalar registers would have to be copied for each read
      isChosen[value] = isCandidate(f[value]) && !varies[indexOf(f[value])] && varies[value];
  rewrite(context.module, f, nullptr,
          [&](Builder& b, Value old, const Inst& inst) { return isChosen[old] ? lowerIndexed(b, inst) : kNoValue; });
}

} // namespace burin::amdgpu
