// Memory serves the lanes that update one address one after another, for the whole device. So the wave combines its
// values first, and its lowest lane makes one update. Each lane then works out what it would have seen, had the lanes
// gone in order. Float sums are left alone: regrouping them gives results that no order of the updates could.
#include "amdgpu/lower/expansions.h"
#include "amdgpu/passes.h"
#include "amdgpu/spaces.h"
#include "amdgpu/wave_plan.h"
#include "ir/builder.h"
#include "passes/structurize.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

struct Combination {
  RmwOp rmw;
  Op gathers, applies; // the lanes' values with each other; and with what was in memory
  int64_t identity;    // at 32 bits
};
constexpr Combination kCombinations[] = {
    {RmwOp::Add, Op::Add, Op::Add, 0},           {RmwOp::Sub, Op::Add, Op::Sub, 0},
    {RmwOp::And, Op::And, Op::And, -1},          {RmwOp::Or, Op::Or, Op::Or, 0},
    {RmwOp::Xor, Op::Xor, Op::Xor, 0},           {RmwOp::Max, Op::SMax, Op::SMax, INT32_MIN},
    {RmwOp::Min, Op::SMin, Op::SMin, INT32_MAX}, {RmwOp::UMax, Op::UMax, Op::UMax, 0},
    {RmwOp::UMin, Op::UMin, Op::UMin, -1},
};

const Combination* combinationOf(const Inst& inst) {
  if (inst.op != Op::AtomicRmw || inst.access().isVolatile || (inst.type != kI32 && inst.type != kI64)) return nullptr;
  // A generic address may be private, and so another place in each lane.
  if (inst.access().space != space::kGlobal && inst.access().space != space::kLocal) return nullptr;
  const Combination* found = std::ranges::find(kCombinations, inst.access().rmw, &Combination::rmw);
  return found == std::end(kCombinations) ? nullptr : found;
}

/// Whether the block is guarded as `if (thread % 32 == 0)` is: its author has already picked a lane.
bool isForOneLane(const Function& f, BlockId block) {
  if (f.blocks[block].preds.size() != 1) return false;
  const Block& guard = f.blocks[f.blocks[block].preds[0]];
  if (f.op(guard.terminator()) != Op::CondBr) return false;
  const Inst& test = f[f[guard.terminator()].in[0]];
  const bool isEnteredIfEqual = test.op == (guard.succs[0] == block ? Op::Eq : Op::Ne);
  if (!isEnteredIfEqual || !f.isConst(test.in[1])) return false;
  const Op source = f.op(f.op(test.in[0]) == Op::And ? f[test.in[0]].in[0] : test.in[0]);
  return source == Op::AmdItemIdX || source == Op::AmdMbcntLo || source == Op::AmdMbcntHi;
}

class Combiner {
public:
  Combiner(Builder& builder, const Inst& atomic, unsigned waveSize)
      : b_(builder), atomic_(atomic), how_(*combinationOf(atomic)),
        lanes_(builder.make(Op::AmdBallot, Type::integer(waveSize), {builder.constant(kI1, 1)})),
        rank_(countLanesBelow(builder, lanes_)), isFirst_(builder.withConstant(Op::Eq, rank_, 0)) {}

  /// Where all lanes give the same operand.
  Value ofOneValue() {
    const Value value = atomic_.in[1];
    const bool isIdempotent = how_.gathers != Op::Add && how_.gathers != Op::Xor;
    if (isIdempotent) {
      const Value old = updateOnce(value);
      return b_.select(isFirst_, old, b_.binary(how_.applies, old, value));
    }
    const auto times = [&](Value count) {
      if (how_.gathers == Op::Xor) count = b_.withConstant(Op::And, count, 1);
      return b_.binary(Op::Mul, value, b_.resize(count, atomic_.type));
    };
    const Value old = updateOnce(times(b_.unary(Op::CtPop, lanes_)));
    return b_.binary(how_.applies, old, times(rank_));
  }

  /// Where each has its own. A loop gathers them, and hands each lane the total of those before it.
  Value ofManyValues() {
    enum : uint8_t { kSum, kBefore };
    const Value own = ownLane(b_, b_.type(lanes_));
    const Value identity = b_.constant(kI32, how_.identity);
    const Carried last = forEachLane(b_, lanes_, {identity, identity}, [&](Value lane, Carried& values) {
      values[kBefore] = b_.select(b_.binary(Op::Eq, own, lane), values[kSum], values[kBefore]);
      values[kSum] = b_.binary(how_.gathers, values[kSum], b_.make(Op::AmdReadLane, kI32, {atomic_.in[1], lane}));
    });
    return b_.binary(how_.applies, updateOnce(last[kSum]), last[kBefore]);
  }

private:
  /// Gives every lane what was in memory.
  Value updateOnce(Value total) {
    const BlockId update = b_.addBlock(), join = b_.addBlock();
    b_.branch(isFirst_, update, join);
    b_.setBlock(update);
    const Value updated = b_.make(Op::AtomicRmw, atomic_.type, {atomic_.in[0], total}, 0, atomic_.imm);
    b_.branch(join);
    b_.setBlock(join);
    const Value old = b_.phi(atomic_.type, {b_.undef(atomic_.type), updated});
    const Value low = b_.unary(Op::AmdReadFirstLane, b_.resize(old, kI32));
    if (atomic_.type == kI32) return low;
    return b_.make(Op::AmdPack, kI64, {low, b_.unary(Op::AmdReadFirstLane, b_.make(Op::AmdHigh, kI32, {old}))});
  }

  Builder& b_;
  const Inst& atomic_;
  const Combination& how_;
  Value lanes_, rank_, isFirst_; // the active lanes; how many of them lie below this one; whether none does
};

} // namespace

void combineAtomics(Context& context, Function& function, MachineFunction& machine) {
  std::vector<Value> candidates;
  for (BlockId block = 0; block < function.blocks.size(); ++block)
    for (const Value value : function.blocks[block].insts)
      if (combinationOf(function[value]) && !isForOneLane(function, block)) candidates.push_back(value);
  if (candidates.empty() || function.attributes.maxFlatGroupSize == 1) return;

  Function planned = function; // planning changes it
  structurize(context, planned);
  const WavePlan plan = planWave(planned, *machine.target->chip);
  enum class Operand : uint8_t { Ignored, Uniform, Divergent };
  std::vector<Operand> operands(function.size());
  bool isNeeded = false;
  for (const Value value : candidates) {
    const Inst& atomic = planned[value];
    const bool isUniform = plan.spreads[atomic.in[1]] != Spread::Divergent;
    // The loop takes only 32 bits, and LDS resolves its conflicts faster than the loop would.
    const bool suitsLoop = atomic.type == kI32 && atomic.access().space != space::kLocal;
    if (plan.spreads[atomic.in[0]] == Spread::Divergent || (!isUniform && !suitsLoop)) continue;
    operands[value] = isUniform ? Operand::Uniform : Operand::Divergent;
    isNeeded = true;
  }
  if (!isNeeded) return;
  rewrite(context.module, function, nullptr, [&](Builder& b, Value old, const Inst& inst) {
    if (operands[old] == Operand::Ignored) return kNoValue;
    Combiner combiner(b, inst, machine.target->waveSize);
    return operands[old] == Operand::Uniform ? combiner.ofOneValue() : combiner.ofManyValues();
  });
}

} // namespace burin::amdgpu
