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
  /// Of a block. A loop goes by its header, so an outer loop has a lower number. A loop is divergent if lanes may leave
  /// it on different rounds.
  struct State {
    bool isMasked = false; // lanes are parked for it at some point
    bool isOpen = false;   // and the sweep has passed that point, but not yet come here
    /// Of a divergent loop: a loop around it, or itself, such that all between the two diverge too.
    BlockId divergesUpTo = kNoBlock;
    BlockId divergentLoop = kNoBlock; // the innermost one around the block
    /// Of an exit of a divergent loop: the header from which it is open, as lanes may have left on an earlier round.
    BlockId opensAt = kNoBlock;
    llvm::SmallVector<BlockId, 1> exits; // of a header: those that open here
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
      // One private address is another place for each lane, and a flat address may be private.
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

  /// Marks the loops that an edge leaves as divergent, unless all their lanes take it together.
  void leaveLoops(BlockId from, BlockId to, bool diverges) {
    const BlockId outermost = loops_.outermostLeft(from, to);
    if (outermost == kNoBlock) return;
    const bool othersStay = nearestOpen() != kNoBlock && loops_.contains(outermost, nearestOpen());
    if (!diverges && !othersStay && !givesUp_) return;
    hasDivergentLoop_ = true;
    for (BlockId loop = loops_.of(from); loop != kNoBlock && loop >= outermost;) {
      BlockId& upTo = states_[loop].divergesUpTo;
      changed_ |= upTo == kNoBlock;
      const BlockId settled = std::min(upTo, loop); // the outermost that needs no visit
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
      // A back edge: the header's phis were judged before what the loop gives them was known.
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
      const BlockId divergentAround = around == kNoBlock ? kNoBlock : states_[around].divergentLoop;
      state.divergentLoop = state.divergesUpTo != kNoBlock ? block : divergentAround;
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
    // The furthest block that an edge reaches: from anywhere in each block's region, and from that part of the region
    // which the second loop has passed.
    std::vector<BlockId> fromRegion(parents.size()), soFar(parents.size());
    for (BlockId block = parents.size(); block-- > 0;) {
      soFar[block] = furthestSuccessor(block);
      fromRegion[block] = std::max(fromRegion[block], soFar[block]);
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

  /// Gives each use after a divergent loop an amd.keep of its value, which stands at the end of the value's block.
  /// A condition is kept as an integer, and tested again before each use: the loop's next round overwrites all the bits
  /// of a lane mask.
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
      own.insert(own.end() - 1, insts.begin(), insts.end()); // before the terminator
    }
  }

  const Chip& chip_;
  Function& f_;
  WavePlan& plan_;
  const Loops& loops_;
  std::vector<BlockId> homes_; // the block of each value
  std::vector<State> states_;
  std::priority_queue<BlockId, std::vector<BlockId>, std::greater<>> open_; // the nearest on top
  bool changed_ = false, givesUp_ = false, hasDivergentLoop_ = false;
};

} // namespace

bool isScalarLoad(const Inst& load) {
  const Access access = load.access();
  const bool isOfWholeDwords = access.alignLog2 >= 2 && !access.narrowBytes;
  return access.invariant && access.isPlain() && space::isGlobal(access.space) && isOfWholeDwords;
}

WavePlan planWave(Function& function, const Chip& chip) {
  // Those of a call arrive in VGPRs. Asking for one may add a value, so this comes before the plan is sized.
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
