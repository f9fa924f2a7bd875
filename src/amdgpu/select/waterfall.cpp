#include "amdgpu/select/waterfall.h"

#include "amdgpu/immediates.h"
#include "ir/builder.h"

namespace burin::amdgpu {
namespace {

/// How many of its first operands must be uniform.
unsigned scalarOperands(const Inst& inst) {
  switch (inst.op) {
  case Op::AmdImageRead:
  case Op::AmdImageWrite: // the resource, and any sampler
    return info(ImageAccess::of(inst).opcode).has(OpcodeInfo::Load) ? ImageAccess::of(inst).firstAddress : 1;
  case Op::AmdBufferRead:
  case Op::AmdBufferWrite: return 2; // the resource and the scalar offset
  case Op::AmdReadIndexed:
  case Op::AmdWriteIndexed:
  case Op::CallIndirect: return 1; // the index, or the callee
  default: return 0;
  }
}

/// Gives the first lane's value, and narrows `agrees` to the lanes that have the same.
Value firstLanes(Builder& b, Value value, Value& agrees) {
  const auto first = [&](Value word) { return b.function.isConst(word) ? word : b.unary(Op::AmdReadFirstLane, word); };
  const auto pair = [&](Value low, Value high) { return b.make(Op::AmdPack, kI64, {low, high}); };
  const auto agree = [&](Value theirs, Value mine) {
    if (theirs == mine) return theirs;
    const Value same = b.binary(Op::Eq, theirs, mine);
    agrees = agrees ? b.binary(Op::And, agrees, same) : same;
    return theirs;
  };
  if (b.type(value) == kI32) return agree(first(value), value);
  if (b.type(value) == kI64) {
    const Value low = b.resize(value, kI32), high = b.make(Op::AmdHigh, kI32, {value});
    return agree(pair(first(low), first(high)), value);
  }
  // An undefined word gets a value: were it to differ from itself, no lane would ever be served.
  const auto wordAt = [&](unsigned index) {
    const Value word = b.extract(value, index);
    return b.function.op(word) == Op::Undef ? b.constant(kI32, 0) : word;
  };
  llvm::SmallVector<Value, 8> words;
  for (unsigned i = 0; i < b.type(value).lanes(); i += 2) { // one compare takes 64 bits
    const Value low = wordAt(i), high = wordAt(i + 1);
    words.append({first(low), first(high)});
    agree(pair(words[i], words[i + 1]), pair(low, high));
  }
  return b.construct(b.type(value), words);
}

/// `divergent` has a bit for each operand that needs it.
Value serveInTurn(Builder& b, Value old, unsigned divergent) {
  const Inst inst = b.function[old];
  llvm::SmallVector<Value, 8> operands(b.function.operands(old).begin(), b.function.operands(old).end());
  const BlockId header = b.addBlock(), serve = b.addBlock(), latch = b.addBlock(), done = b.addBlock();
  b.branch(header);
  b.setBlock(header);
  Value agrees = kNoValue;
  for (unsigned i = 0; divergent >> i; ++i)
    if (divergent >> i & 1) operands[i] = firstLanes(b, operands[i], agrees);
  if (!agrees) agrees = b.constant(kI1, 1);
  b.branch(agrees, serve, latch);

  b.setBlock(serve);
  const Value result = b.make(inst.op, inst.type, operands, 0, inst.imm);
  llvm::SmallVector<Value, 4> lanes;
  for (unsigned i = 0; !inst.type.isVoid() && i < inst.type.lanes(); ++i) lanes.push_back(b.extract(result, i));
  b.branch(latch);

  b.setBlock(latch);
  for (Value& lane : lanes) lane = b.phi(inst.type.element(), {b.undef(inst.type.element()), lane});
  b.branch(agrees, done, header);
  b.setBlock(done);
  return lanes.empty() ? Builder::kErased : b.construct(inst.type, lanes);
}

} // namespace

bool serveLanesInTurn(const Module& module, Function& function, const WavePlan& plan) {
  std::vector<uint8_t> divergent; // for each value, a bit for each such operand; empty while there is none
  for (const Block& block : function.blocks) {
    for (const Value value : block.insts) {
      for (unsigned i = 0; i < scalarOperands(function[value]); ++i) {
        if (plan.spreads[function.operand(value, i)] != Spread::Divergent) continue;
        divergent.resize(function.size());
        divergent[value] |= 1 << i;
      }
    }
  }
  if (divergent.empty()) return false;
  rewrite(module, function, nullptr, [&](Builder& b, Value old, const Inst&) {
    return divergent[old] ? serveInTurn(b, old, divergent[old]) : kNoValue;
  });
  return true;
}

} // namespace burin::amdgpu
