#include "amdgpu/lower/expansions.h"

#include "amdgpu/select/intrinsics.h"

namespace burin::amdgpu {
namespace {

struct Call {
  Builder& b;
  Inst inst;
  const Subtarget& target;

  Value state(Opcode opcode, unsigned field = 0) const {
    const Type words = kI32.withLanes(dwords(info(opcode).results[0]));
    const Value read = b.make(Op::AmdState, words, {}, 0, PlainInstruction{.opcode = opcode, .field = field}.imm());
    return b.cast(Op::Bitcast, read, Type::integer(32 * words.lanes()));
  }
  Value activeLanes() const { return b.make(Op::AmdBallot, Type::integer(target.waveSize), {b.constant(kI1, 1)}); }
};

Value readCycles(const Call& call) {
  constexpr unsigned kLow = 29, kHigh = 30; // hardware registers
  const auto read = [&](unsigned number, unsigned bits) {
    return call.state(Opcode::s_getreg_b32, number | (bits - 1) << 11);
  };
  Builder& b = call.b;
  if (call.target.chip->has(Opcode::s_memtime)) return call.state(Opcode::s_memtime);
  if (call.target.chip->isa == Isa::Rdna3) return b.resize(read(kLow, 20), kI64);
  // If the high half changes on the way, the low one has just been zero.
  const Value before = read(kHigh, 32), low = read(kLow, 32), high = read(kHigh, 32);
  return b.make(Op::AmdPack, kI64, {b.select(b.binary(Op::Eq, before, high), low, b.constant(kI32, 0)), high});
}

Value readTime(const Call& call) {
  constexpr unsigned kGetRealTime = 131; // a message
  return call.target.chip->has(Opcode::s_memrealtime) ? call.state(Opcode::s_memrealtime)
                                                      : call.state(Opcode::s_sendmsg_rtn_b64, kGetRealTime);
}

/// The first input chooses between the halves of the truth table, and so on.
Value applyTable(Builder& b, Values inputs, Type type, uint64_t table) {
  if (inputs.empty()) return b.constant(type, -(table & 1));
  const Value ifClear = applyTable(b, inputs.subspan(1), type, table);
  const Value ifSet = applyTable(b, inputs.subspan(1), type, table >> (1 << (inputs.size() - 1)));
  return b.binary(Op::Xor, ifClear, b.binary(Op::And, inputs[0], b.binary(Op::Xor, ifClear, ifSet)));
}

Value combineBits(const Call& call) {
  const Values given = call.b.function.operands(call.inst);
  const Value inputs[] = {given[0], given[1], given[2]};
  return applyTable(call.b, inputs, call.inst.type, call.b.function[given[3]].imm);
}

Value ownBit(const Call& call) {
  Builder& b = call.b;
  const Value mask = call.inst.in[0];
  if (b.type(mask) != Type::integer(call.target.waveSize)) return kNoValue;
  const Value lane = b.resize(countLanesBelow(b, b.constant(b.type(mask), ~uint64_t{0})), b.type(mask));
  return b.withConstant(Op::Ne, b.withConstant(Op::And, b.binary(Op::LShr, mask, lane), 1), 0);
}

template <Op kOp>
Value reduce(const Call& call) {
  Builder& b = call.b;
  const Type type = call.inst.type;
  if (type != kI32 && type != kI64) return kNoValue;
  const bool countsRepeats = kOp == Op::Add || kOp == Op::Sub || kOp == Op::Xor;
  const Value value = call.inst.in[0];
  const Value start = countsRepeats ? b.constant(type, 0) : b.unary(Op::AmdReadFirstLane, value);
  return forEachLane(b, call.activeLanes(), {start}, [&](Value lane, Carried& total) {
    total[0] = b.binary(kOp, total[0], b.make(Op::AmdReadLane, type, {value, lane}));
  })[0];
}

constexpr std::pair<std::string_view, Value (*)(const Call&)> kExpansions[] = {
    {"llvm.readcyclecounter", readCycles},
    {"llvm.readsteadycounter", readTime},
    {"llvm.amdgcn.bitop3.", combineBits},
    {"llvm.amdgcn.inverse.ballot.", ownBit},
    {"llvm.amdgcn.wave.reduce.add.", reduce<Op::Add>},
    {"llvm.amdgcn.wave.reduce.sub.", reduce<Op::Sub>},
    {"llvm.amdgcn.wave.reduce.and.", reduce<Op::And>},
    {"llvm.amdgcn.wave.reduce.or.", reduce<Op::Or>},
    {"llvm.amdgcn.wave.reduce.xor.", reduce<Op::Xor>},
    {"llvm.amdgcn.wave.reduce.min.", reduce<Op::SMin>},
    {"llvm.amdgcn.wave.reduce.max.", reduce<Op::SMax>},
    {"llvm.amdgcn.wave.reduce.umin.", reduce<Op::UMin>},
    {"llvm.amdgcn.wave.reduce.umax.", reduce<Op::UMax>},
};

} // namespace

Value expandIntrinsic(Builder& builder, Value call, const Subtarget& target) {
  const Inst inst = builder.function[call];
  for (const auto& [name, expand] : kExpansions)
    if (builder.module.functions[inst.imm].name.starts_with(name)) return expand({builder, inst, target});
  return kNoValue;
}

Value countLanesBelow(Builder& b, Value mask) {
  const Value low = b.make(Op::AmdMbcntLo, kI32, {b.resize(mask, kI32), b.constant(kI32, 0)});
  return b.type(mask) == kI32 ? low : b.make(Op::AmdMbcntHi, kI32, {b.make(Op::AmdHigh, kI32, {mask}), low});
}

Carried forEachLane(Builder& b, Value mask, Carried initial, llvm::function_ref<void(Value, Carried&)> visit) {
  const BlockId loop = b.addBlock(), done = b.addBlock();
  b.branch(loop);
  b.setBlock(loop);
  const Value left = b.phi(b.type(mask));
  Carried phis;
  for (const Value value : initial) phis.push_back(b.phi(b.type(value)));
  Carried next = phis;
  visit(b.resize(b.unary(Op::Cttz, left, flag::NonZero), kI32), next);
  const Value rest = b.binary(Op::And, left, b.withConstant(Op::Add, left, ~uint64_t{0}));
  b.function.setOperands(left, {mask, rest});
  for (size_t i = 0; i < phis.size(); ++i) b.function.setOperands(phis[i], {initial[i], next[i]});
  b.branch(b.withConstant(Op::Ne, rest, 0), loop, done);
  b.setBlock(done);
  return next;
}

} // namespace burin::amdgpu
