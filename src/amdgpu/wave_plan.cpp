#include "amdgpu/wave_plan.h"

#include "amdgpu/immediates.h"
#include "amdgpu/spaces.h"
#include "passes/structurize.h"

#include <algorithm>
#include <queue>

namespace burin::amdgpu {
namespace {

/// Each sweep carries divergence once round every loop. After so many, all that a loop carries is taken to diverge.
constexpr unsigned kMaxSweeps = 12;

class Planner {
public:
  Planner(Function& function, WavePlan& plan, const Chip& chip)
      : chip_(chip), f_(function), plan_(plan), loops_(plan.loops), homes_(function.locateValues()),
        states_(function.blocks.size()) {}

  void run() {
    for (unsigned sweeps = 1; sweep(); ++sweeps) givesUp_ = sweeps >= kMaxSweeps;
    chooseMasks();
    if (hasDivergentLoop_) keepEscapingValues();
  }

private:
  struct State {
    bool isMasked = false, isOpen = false;
    BlockId divergesUpTo = kNoBlock;  // of a divergent loop: one around it, or itself; all between diverge too
    BlockId divergentLoop = kNoBlock; // the innermost one around the block
    BlockId opensAt = kNoBlock; // a loop's exit is open for the whole loop: lanes may have left on an earlier round
    llvm::SmallVector<BlockId, 1> exits; // those that open at this header
  };

  /// Whether lanes that reach `user` may have last seen the value on different rounds of a loop.
  bool escapes(Value value, BlockId user) const {
    return hasDivergentLoop_ && homes_[value] != kNoBlock &&
           !loops_.contains(states_[homes_[value]].divergentLoop, user);
  }
  Spread spreadAt(Value value, BlockId user) const {
    return escapes(value, user) ? Spread::Divergent : plan_.spreads[value];
  }

  Spread spreadOf(const Inst& inst, BlockId block) const {
    if (is(inst.op, trait::Uniform)) return Spread::Scalar;
    if (is(inst.op, trait::Divergent) || is(inst.op, trait::Writes)) return Spread::Divergent;
    Spread spread = Spread::Scalar;
    if (inst.op == Op::Phi) {
      const auto& preds = f_.blocks[block].preds;
      if (states_[block].isMasked || (givesUp_ && loops_.isHeader(block))) return Spread::Divergent;
      for (unsigned i = 0; i < preds.size(); ++i) spread = std::max(spread, spreadAt(f_.operands(inst)[i], preds[i]));
      return spread;
    }
    for (const Value operand : f_.operands(inst)) spread = std::max(spread, spreadAt(operand, block));
    if (spread == Spread::Divergent) return spread;
    switch (inst.op) {
    case Op::Load: {
      const unsigned from = inst.access().space;
      if (from == space::kPrivate || from == space::kFlat) return Spread::Divergent;
      return isScalarLoad(inst) ? Spread::Scalar : Spread::Uniform;
    }
    case Op::AmdBufferRead: return BufferAccess::of(inst).isScalar() ? Spread::Scalar : Spread::Uniform;
    case Op::FpToUiSat: return Spread::Scalar; // brings the rest of a uniform division back to the scalar unit
    default: return spread == Spread::Scalar && !needsVectorUnit(chip_, f_, inst) ? Spread::Scalar : Spread::Uniform;
    }
  }

  BlockId nearestOpen() const { return open_.empty() ? kNoBlock : open_.top(); }

  void park(BlockId target) {
    states_[target].isMasked = true;
    if (!std::exchange(states_[target].isOpen, true)) open_.push(target);
  }

  void leaveLoops(BlockId from, BlockId to, bool diverges) {
    const BlockId outermost = loops_.outermostLeft(from, to);
    if (outermost == kNoBlock) return;
    const bool othersStay = nearestOpen() != kNoBlock && loops_.contains(outermost, nearestOpen());
    if (!diverges && !othersStay && !givesUp_) return;
    hasDivergentLoop_ = true;
    for (BlockId loop = loops_.of(from); loop != kNoBlock && loop >= outermost;) {
      BlockId& upTo = states_[loop].divergesUpTo;
      changed_ |= upTo == kNoBlock;
      const BlockId settled = std::min(upTo, loop);
      upTo = std::min(upTo, outermost);
      loop = loops_.parent(settled);
    }
    if (outermost < states_[to].opensAt) {
      states_[to].opensAt = outermost;
      states_[outermost].exits.push_back(to);
      changed_ = true;
    }
  }

  void followEdges(BlockId block) {
    const auto& succs = f_.blocks[block].succs;
    const bool diverges =
        succs.size() > 1 && spreadAt(f_[f_.blocks[block].terminator()].in[0], block) == Spread::Divergent;
    for (const BlockId succ : succs)
      if (succ > block) leaveLoops(block, succ, diverges);
    const BlockId nearest = nearestOpen();
    for (const BlockId succ : succs) {
      if (succ > block) {
        if (diverges || nearest < succ) park(succ);
        continue;
      }
      for (const Value phi : f_.phis(succ)) changed_ |= spreadOf(f_[phi], succ) > plan_.spreads[phi];
    }
  }

  /// Whether it must be done again.
  bool sweep() {
    changed_ = false;
    for (BlockId block = 0; block < states_.size(); ++block) {
      State& state = states_[block];
      if (std::exchange(state.isOpen, false)) open_.pop();
      plan_.blocks[block].openAtStart = nearestOpen();
      for (const BlockId exit : state.exits) park(exit);
      const BlockId around = loops_.isHeader(block) ? loops_.parent(block) : loops_.of(block);
      state.divergentLoop = state.divergesUpTo != kNoBlock ? block
                            : around == kNoBlock           ? kNoBlock
                                                           : states_[around].divergentLoop;
      for (const Value value : f_.blocks[block].insts) plan_.spreads[value] = spreadOf(f_[value], block);
      followEdges(block);
      plan_.blocks[block].openAtEnd = nearestOpen();
    }
    return changed_;
  }

  void chooseMasks() {
    const std::vector<BlockId> parents = regionParents(f_, plan_.dominators, loops_);
    const auto furthestSuccessor = [&](BlockId block) {
      const auto& succs = f_.blocks[block].succs;
      return succs.empty() ? block : std::ranges::max(succs);
    };
    std::vector<BlockId> fromRegion(parents.size()), soFar(parents.size());
    for (BlockId block = parents.size(); block-- > 0;) {
      fromRegion[block] = std::max(fromRegion[block], soFar[block] = furthestSuccessor(block));
      if (block) fromRegion[parents[block]] = std::max(fromRegion[parents[block]], fromRegion[block]);
    }
    for (BlockId block = 1; block < parents.size(); ++block) {
      BlockPlan& plan = plan_.blocks[block];
      const auto& preds = f_.blocks[block].preds;
      const BlockId parent = plan.parent = parents[block];
      // No edge from between the parent and here goes further, so every lane of the parent arrives.
      const bool isRejoined = soFar[parent] <= block;
      soFar[parent] = std::max(soFar[parent], fromRegion[block]);
      if (!states_[block].isMasked) continue;
      plan.mask = isRejoined                                ? Mask::Restored
                  : preds.size() == 1 && preds[0] == parent ? Mask::Branched
                                                            : Mask::Gathered;
    }
  }

  Value addDivergent(Op op, Type type, Values operands) {
    const Value value = f_.add(op, type, operands);
    plan_.spreads.resize(f_.size());
    plan_.spreads[value] = Spread::Divergent;
    return value;
  }

  /// A condition is kept as an integer: the loop's next round overwrites all the bits of a lane mask.
  void keepEscapingValues() {
    std::vector<Value> keeps(f_.size());
    std::vector<std::vector<Value>> testsForPhis(f_.blocks.size());
    const auto keepFor = [&](Value value, std::vector<Value>& before) {
      const bool isCondition = f_.type(value) == kI1;
      if (!keeps[value]) {
        const Value kept =
            isCondition ? addDivergent(Op::Select, kI32, {value, f_.constant(kI32, 1), f_.constant(kI32, 0)}) : value;
        keeps[value] = addDivergent(Op::AmdKeep, f_.type(kept), {kept});
      }
      return isCondition ? before.emplace_back(addDivergent(Op::Ne, kI1, {keeps[value], f_.constant(kI32, 0)}))
                         : keeps[value];
    };

    std::vector<Value> insts;
    for (BlockId block = 0; block < f_.blocks.size(); ++block) {
      insts.clear();
      for (const Value value : f_.blocks[block].insts) {
        const bool isPhi = f_.op(value) == Op::Phi;
        for (unsigned i = 0; i < f_[value].count; ++i) {
          const BlockId user = isPhi ? f_.blocks[block].preds[i] : block;
          if (!escapes(f_.operand(value, i), user)) continue;
          const Value kept = keepFor(f_.operand(value, i), isPhi ? testsForPhis[user] : insts);
          f_.operands(value)[i] = kept;
        }
        insts.push_back(value);
      }
      f_.blocks[block].insts = insts;
    }

    for (BlockId block = 0; block < f_.blocks.size(); ++block) {
      std::vector<Value>& own = f_.blocks[block].insts;
      insts = testsForPhis[block];
      for (const Value value : own) {
        if (value >= keeps.size() || !keeps[value]) continue;
        if (f_.type(value) == kI1) insts.push_back(f_[keeps[value]].in[0]);
        insts.push_back(keeps[value]);
      }
      own.insert(own.end() - 1, insts.begin(), insts.end());
    }
  }

  const Chip& chip_;
  Function& f_;
  WavePlan& plan_;
  const Loops& loops_;
  std::vector<BlockId> homes_;
  std::vector<State> states_;
  std::priority_queue<BlockId, std::vector<BlockId>, std::greater<>> open_;
  bool changed_ = false, givesUp_ = false, hasDivergentLoop_ = false;
};

} // namespace

bool isScalarLoad(const Inst& load) {
  const Access access = load.access();
  return access.invariant && access.isPlain() && space::isGlobal(access.space) && access.alignLog2 >= 2 &&
         !access.narrowBytes;
}

WavePlan planWave(Function& function, const Chip& chip) {
  llvm::SmallVector<Value, 16> arguments;
  for (unsigned i = 0; !function.attributes.isKernel && i < function.params.size(); ++i)
    arguments.push_back(function.param(i));
  Dominators dominators(function);
  Loops loops(function, dominators);
  WavePlan plan{std::move(dominators), std::move(loops), std::vector<BlockPlan>(function.blocks.size()),
                std::vector<Spread>(function.size())};
  for (const Value argument : arguments) plan.spreads[argument] = Spread::Divergent;
  Planner(function, plan, chip).run();
  return plan;
}

} // namespace burin::amdgpu
