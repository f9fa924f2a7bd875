#include "amdgpu/lower/expansions.h"

#include "amdgpu/immediates.h"
#include "amdgpu/lower/fold_lanes.h"
#include "amdgpu/lower/words.h"

#include <cmath>

namespace burin::amdgpu {
namespace {

struct Call {
  Builder& b;
  Inst inst;
  const Subtarget& target;

  /// What an instruction with no sources gives, as one integer.
  Value state(Opcode opcode, unsigned field = 0) const {
    const Type words = kI32.withLanes(dwords(info(opcode).results[0]));
    const Value read = b.make(Op::AmdState, words, {}, 0, PlainInstruction{.opcode = opcode, .field = field}.imm());
    return b.cast(Op::Bitcast, read, Type::integer(32 * words.lanes()));
  }
  Value activeLanes() const { return b.make(Op::AmdBallot, Type::integer(target.waveSize), {b.constant(kI1, 1)}); }
};

Value readCycles(const Call& call) {
  constexpr unsigned kLow = 29, kHigh = 30; // hardware registers
  constexpr unsigned kShortCountBits = 20;
  const auto read = [&](unsigned number, unsigned bits) {
    return call.state(Opcode::s_getreg_b32, hwregField(number, 0, bits));
  };
  Builder& b = call.b;
  if (call.target.chip->cycleCounter == CycleCounter::kByMemory) return call.state(Opcode::s_memtime);
  if (call.target.chip->cycleCounter == CycleCounter::kShortCount) return b.resize(read(kLow, kShortCountBits), kI64);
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
  if (inputs.empty()) return b.constant(type, table & 1 ? ~uint64_t{0} : 0);
  const unsigned halfOfTable = 1U << (inputs.size() - 1);
  const Value ifClear = applyTable(b, inputs.subspan(1), type, table);
  const Value ifSet = applyTable(b, inputs.subspan(1), type, table >> halfOfTable);
  // Bit by bit, inputs[0] ? ifSet : ifClear.
  return b.binary(Op::Xor, ifClear, b.binary(Op::And, inputs[0], b.binary(Op::Xor, ifClear, ifSet)));
}

Value combineBits(const Call& call) {
  if (call.inst.type.isBool() || call.inst.type.isVector()) return kNoValue;
  const Values given = call.b.function.operands(call.inst);
  const Value inputs[] = {given[0], given[1], given[2]};
  return applyTable(call.b, inputs, call.inst.type, call.b.function[given[3]].imm);
}

Value ownBit(const Call& call) {
  Builder& b = call.b;
  const Value mask = call.inst.in[0];
  if (b.type(mask) != Type::integer(call.target.waveSize)) return kNoValue;
  const Value lane = b.resize(ownLane(b, b.type(mask)), b.type(mask));
  return b.withConstant(Op::Ne, b.withConstant(Op::And, b.binary(Op::LShr, mask, lane), 1), 0);
}

/// Combines `start` with the value that each active lane has, in the order of the lanes.
Value accumulateLanes(const Call& call, Op op, Value start) {
  Builder& b = call.b;
  return forEachLane(b, call.activeLanes(), {start}, [&](Value lane, Carried& total) {
    total[0] = b.binary(op, total[0], b.make(Op::AmdReadLane, call.inst.type, {call.inst.in[0], lane}));
  })[0];
}

template <Op kOp>
Value reduce(const Call& call) {
  Builder& b = call.b;
  const Type type = call.inst.type;
  if (type != kI32 && type != kI64) return kNoValue;
  // The other operations may start from the first lane's value, since taking it twice changes nothing.
  const bool countsRepeats = kOp == Op::Add || kOp == Op::Sub || kOp == Op::Xor;
  const Value start = countsRepeats ? b.constant(type, 0) : b.unary(Op::AmdReadFirstLane, call.inst.in[0]);
  return accumulateLanes(call, kOp, start);
}

/// The lanes are taken in order. A sum starts from zero, and so a difference is the negative of the sum.
template <Op kOp>
Value reduceFloats(const Call& call) {
  Builder& b = call.b;
  const Type type = call.inst.type;
  if (type != kF32 && type != kF64) return kNoValue;
  const bool isSum = kOp == Op::FAdd || kOp == Op::FSub;
  const Value value = call.inst.in[0];
  if (isPlainlyUniform(b, value)) {
    if (!isSum) return value;
    const Value count = b.cast(Op::UiToFp, b.resize(b.unary(Op::CtPop, call.activeLanes()), kI32), type);
    return b.binary(Op::FMul, kOp == Op::FSub ? b.unary(Op::FNeg, value) : value, count);
  }
  // A minimum or a maximum passes over NaN, and adding to -0 keeps the sign of any zero.
  const Value start = b.floatConstant(type, !isSum ? NAN : kOp == Op::FAdd ? -0.0 : 0.0);
  return accumulateLanes(call, kOp, start);
}

Value inWholeWave(Builder& b, Value value) { return b.unary(Op::AmdWholeWave, value); }
Value withInactive(Builder& b, Value active, Value inactive) { return b.binary(Op::AmdSetInactive, active, inactive); }

/// Applies an operation to the arguments of a call, a dword at a time. But `wwm` takes a scalar of 64 bits whole, since
/// the code behind it is copied once for each `wwm`.
template <Op kOp>
Value byDword(const Call& call) {
  Builder& b = call.b;
  const Type type = call.inst.type;
  llvm::SmallVector<Value, 2> operands(call.inst.in, call.inst.in + call.inst.count);
  if (type.isCompound()) return kNoValue;
  if (type == kI1) {
    for (Value& operand : operands) operand = b.resize(operand, kI32);
    return b.withConstant(Op::Ne, b.make(kOp, kI32, operands), 0);
  }
  if (kOp == Op::AmdWholeWave && !type.isVector()) return b.make(kOp, type, operands);
  for (Value& operand : operands) operand = toDwords(b, operand);
  return mapDwords(b, type, [&](unsigned index) {
    llvm::SmallVector<Value, 2> words;
    for (const Value operand : operands) words.push_back(b.extract(operand, index));
    return b.make(kOp, kI32, words);
  });
}

/// Each active lane in turn reads from the lane that it names.
Value shuffleInTurn(const Call& call, Value dwords, Value named) {
  Builder& b = call.b;
  const Value own = ownLane(b, kI64);
  Carried words(b.type(dwords).lanes(), b.constant(kI32, 0));
  words = forEachLane(b, call.activeLanes(), words, [&](Value reader, Carried& read) {
    const Value from = b.make(Op::AmdReadLane, kI32, {named, reader}), isOwn = b.binary(Op::Eq, own, reader);
    for (unsigned i = 0; i < read.size(); ++i)
      read[i] = b.select(isOwn, b.make(Op::AmdReadLane, kI32, {b.extract(dwords, i), from}), read[i]);
  });
  return mapDwords(b, call.inst.type, [&](unsigned index) { return words[index]; });
}

Value shuffle(const Call& call) {
  constexpr unsigned kHalfWave = 32;
  Builder& b = call.b;
  if (!fitsDwords(call.inst.type)) return kNoValue;
  // ds_bpermute names a lane by an address in bytes.
  const Value lane = call.inst.in[1], address = b.withConstant(Op::Shl, lane, 2), dwords = toDwords(b, call.inst.in[0]);
  if (call.target.permutesWithinHalves() && !call.target.chip->has(Opcode::v_permlane64_b32))
    return shuffleInTurn(call, dwords, lane);
  return mapDwords(b, call.inst.type, [&](unsigned index) {
    const Value word = b.extract(dwords, index), near = b.binary(Op::AmdBpermute, address, word);
    if (!call.target.permutesWithinHalves()) return near;
    // The other half's values come over first, to lanes that may be inactive.
    const Value zero = b.constant(kI32, 0), own = ownLane(b, kI64);
    const Value swapped = b.make(Op::AmdInstruction, kI32, {withInactive(b, word, zero)}, 0,
                                 PlainInstruction{Opcode::v_permlane64_b32}.imm());
    const Value far = inWholeWave(b, b.binary(Op::AmdBpermute, withInactive(b, address, zero), swapped));
    return b.select(b.withConstant(Op::Eq, b.withConstant(Op::And, b.binary(Op::Xor, own, lane), kHalfWave), 0), near,
                    far);
  });
}

/// A large divisor is scaled down, since its reciprocal would be flushed.
Value divideFast(const Call& call) {
  Builder& b = call.b;
  const Value dividend = call.inst.in[0], divisor = call.inst.in[1];
  const Value isLarge = b.binary(Op::FOlt, b.floatConstant(kF32, 0x1p96), b.unary(Op::FAbs, divisor));
  const Value scale = b.select(isLarge, b.floatConstant(kF32, 0x1p-32), b.floatConstant(kF32, 1));
  return b.binary(Op::FMul, scale,
                  b.binary(Op::FMul, dividend, b.unary(Op::AmdRcp, b.binary(Op::FMul, divisor, scale))));
}

/// The arguments are the dividend, the divisor, and whether it is the dividend that is scaled.
Value scaleForDivision(const Call& call) {
  Builder& b = call.b;
  const Value dividend = call.inst.in[0], divisor = call.inst.in[1];
  if (b.type(dividend) != kF32 && b.type(dividend) != kF64) return kNoValue;
  const Value operands[] = {b.function.isConst(call.inst.in[2], 0) ? divisor : dividend, divisor, dividend};
  return b.construct(call.inst.type,
                     {b.make(Op::AmdDivScale, b.type(dividend), operands), b.make(Op::AmdDivScaled, kI1, operands)});
}

Value debugTrap(const Call& call) {
  constexpr unsigned kDebugTrap = 3;
  if (!call.target.has(Subtarget::kNoTrapHandler))
    call.b.make(Op::AmdControl, kVoid, {}, 0, PlainInstruction{.opcode = Opcode::s_trap, .field = kDebugTrap}.imm());
  return Builder::kErased;
}

Value saveStack(const Call& call) {
  return call.inst.type == kI32 ? call.b.make(Op::AmdGrowStack, kI32, {call.b.constant(kI32, 0)}) : kNoValue;
}

Value restoreStack(const Call& call) {
  return call.b.type(call.inst.in[0]) == kI32 ? call.b.make(Op::AmdCutStack, kVoid, {call.inst.in[0]}) : kNoValue;
}

constexpr std::pair<std::string_view, Value (*)(const Call&)> kExpansions[] = {
    {"llvm.readcyclecounter", readCycles},
    {"llvm.readsteadycounter", readTime},
    {"llvm.debugtrap", debugTrap},
    {"llvm.stacksave", saveStack},
    {"llvm.stackrestore", restoreStack},
    {"llvm.amdgcn.bitop3", combineBits},
    {"llvm.amdgcn.fdiv.fast", divideFast},
    {"llvm.amdgcn.div.scale", scaleForDivision},
    {"llvm.amdgcn.inverse.ballot", ownBit},
    {"llvm.amdgcn.wave.shuffle", shuffle},
    {"llvm.amdgcn.set.inactive", byDword<Op::AmdSetInactive>},
    {"llvm.amdgcn.strict.wwm", byDword<Op::AmdWholeWave>},
    {"llvm.amdgcn.wwm", byDword<Op::AmdWholeWave>},
    {"llvm.amdgcn.wave.reduce.add", reduce<Op::Add>},
    {"llvm.amdgcn.wave.reduce.sub", reduce<Op::Sub>},
    {"llvm.amdgcn.wave.reduce.and", reduce<Op::And>},
    {"llvm.amdgcn.wave.reduce.or", reduce<Op::Or>},
    {"llvm.amdgcn.wave.reduce.xor", reduce<Op::Xor>},
    {"llvm.amdgcn.wave.reduce.min", reduce<Op::SMin>},
    {"llvm.amdgcn.wave.reduce.max", reduce<Op::SMax>},
    {"llvm.amdgcn.wave.reduce.umin", reduce<Op::UMin>},
    {"llvm.amdgcn.wave.reduce.umax", reduce<Op::UMax>},
    {"llvm.amdgcn.wave.reduce.fadd", reduceFloats<Op::FAdd>},
    {"llvm.amdgcn.wave.reduce.fsub", reduceFloats<Op::FSub>},
    {"llvm.amdgcn.wave.reduce.fmin", reduceFloats<Op::MinNum>},
    {"llvm.amdgcn.wave.reduce.fmax", reduceFloats<Op::MaxNum>},
};

} // namespace

Value expandIntrinsic(Builder& builder, Value call, const Subtarget& target) {
  const Inst inst = builder.function[call];
  for (const auto& [name, expand] : kExpansions)
    if (builder.module.functions[inst.imm].attributes.intrinsic == name) return expand({builder, inst, target});
  return kNoValue;
}

Value countLanesBelow(Builder& b, Value mask) {
  const Value low = b.make(Op::AmdMbcntLo, kI32, {b.resize(mask, kI32), b.constant(kI32, 0)});
  return b.type(mask) == kI32 ? low : b.make(Op::AmdMbcntHi, kI32, {b.make(Op::AmdHigh, kI32, {mask}), low});
}

Value ownLane(Builder& b, Type mask) { return countLanesBelow(b, b.constant(mask, ~uint64_t{0})); }

Carried forEachLane(Builder& b, Value mask, Carried initial, llvm::function_ref<void(Value, Carried&)> visit) {
  const BlockId loop = b.addBlock(), done = b.addBlock();
  b.branch(loop);
  b.setBlock(loop);
  const Value left = b.phi(b.type(mask));
  Carried phis;
  for (const Value value : initial) phis.push_back(b.phi(b.type(value)));
  Carried next = phis;
  visit(b.resize(b.unary(Op::Cttz, left, flag::NonZero), kI32), next);
  const Value rest = b.binary(Op::And, left, b.withConstant(Op::Add, left, ~uint64_t{0})); // without its lowest lane
  b.function.setOperands(left, {mask, rest});
  for (size_t i = 0; i < phis.size(); ++i) b.function.setOperands(phis[i], {initial[i], next[i]});
  b.branch(b.withConstant(Op::Ne, rest, 0), loop, done);
  b.setBlock(done);
  return next;
}

} // namespace burin::amdgpu
