// Carries out a WavePlan. A masked block sets exec from what was saved or gathered for it, whatever exec was when the
// wave arrived, and is skipped if that leaves no lane. Phis become copies through a temporary of their own (Sreedhar's
// first method), so no edge needs splitting and no copy is parallel; coalescing removes nearly all of them.
#include "amdgpu/select/selector.h"
#include "amdgpu/select/support.h"

#include <algorithm>

namespace burin::amdgpu {

ControlFlow::ControlFlow(Selector& selector)
    : s_(selector), f_(selector.function), states_(f_.blocks.size()), phiTemps_(f_.size()),
      predIndices_(f_.blocks.size()) {
  const WavePlan& plan = s_.plan;
  s_.machine.shapes.resize(f_.blocks.size());
  for (BlockId block = 0; block < f_.blocks.size(); ++block) {
    const auto& preds = f_.blocks[block].preds;
    for (uint32_t i = 0; i < preds.size(); ++i) predIndices_[preds[i]][succIndex(preds[i], block)] = i;
    const BlockPlan& own = plan.blocks[block];
    s_.machine.shapes[block] = {.dominator = plan.dominators.parent(block),
                                .lastOfLoop = plan.loops.isHeader(block) ? std::ranges::max(preds) : kNoBlock,
                                .loopDepth = plan.loops.depth(block),
                                .hasOnePred = preds.size() == 1,
                                .isMasked = own.mask != Mask::Kept};
    if (!needsMask(block)) continue;
    states_[own.parent].maskedChildren.push_back(block);
    states_[own.parent].savesExec |= own.mask != Mask::Gathered && !narrowsOnTheWay(block);
  }
}

/// A kernel's last block only ends the wave.
bool ControlFlow::needsMask(BlockId block) const {
  return s_.plan.blocks[block].mask != Mask::Kept && !(f_.attributes.isKernel && f_.blocks[block].succs.empty());
}

/// Whether the block follows its divergent branch at once, which can then narrow exec itself.
bool ControlFlow::narrowsOnTheWay(BlockId block) const {
  return block < f_.blocks.size() && s_.plan.blocks[block].mask == Mask::Branched &&
         s_.plan.blocks[block].parent + 1 == block && needsMask(block) && diverges(block - 1);
}

bool ControlFlow::diverges(BlockId block) const { return endsInDivergentBranch(f_, s_.plan, f_.blocks[block]); }

ControlFlow::Edge ControlFlow::edge(BlockId from, BlockId to) {
  const Inst& terminator = f_[f_.blocks[from].terminator()];
  if (terminator.op != Op::CondBr) return {};
  Value condition = terminator.in[0];
  bool isInverted = f_.blocks[from].succs[0] != to;
  if (f_.op(condition) == Op::Xor && f_.isConst(f_[condition].in[1], 1)) {
    condition = f_[condition].in[0];
    isInverted = !isInverted;
  }
  // An undefined condition is taken for false, since an undefined mask would stand for all lanes on both edges.
  const Source mask = s_.use(condition);
  return {mask.state == Source::State::Undefined ? Source::constant(0) : mask, isInverted};
}

/// Sets `result` to those of `lanes` that take the edge.
void ControlFlow::andEdge(Operand result, Source lanes, Edge edge) {
  if (edge.mask.state == Source::State::Undefined)
    setMask(result, Opcode::s_mov_b32, {lanes});
  else
    setMask(result, edge.isInverted ? Opcode::s_and_not1_b32 : Opcode::s_and_b32, {lanes, edge.mask});
}

void ControlFlow::jump(Opcode opcode, BlockId target) { s_.append({opcode, {}, {}, static_cast<int32_t>(target)}); }

void ControlFlow::enter(BlockId block) {
  const BlockPlan& plan = s_.plan.blocks[block];
  if (needsMask(block)) {
    const State& parent = states_[plan.parent];
    if (plan.mask == Mask::Restored)
      andEdge(s_.exec, parent.savedExec, {});
    else if (plan.mask == Mask::Gathered)
      andEdge(s_.exec, states_[block].gathered, {});
    else if (!narrowsOnTheWay(block))
      andEdge(s_.exec, parent.savedExec, edge(plan.parent, block));
    if (plan.mask != Mask::Restored && plan.openAtStart != kNoBlock) jump(Opcode::s_cbranch_execz, plan.openAtStart);
  }
  for (const Value phi : f_.phis(block)) {
    const Operand from = phiTemp(phi, block), own = s_.machine.addTemp(from.isVector(), from.size);
    s_.copy(own, from);
    s_.define(phi, own);
  }
}

/// Lanes reach a masked block at different times, so the phi of a condition is put together there bit by bit.
Operand ControlFlow::phiTemp(Value phi, BlockId block) {
  if (phiTemps_[phi].isNone()) {
    const bool isCondition = f_.type(phi) == kI1, isMerged = isCondition && s_.plan.blocks[block].mask != Mask::Kept;
    phiTemps_[phi] = s_.machine.addTemp(!isCondition && !s_.isScalar(phi), s_.dwordsOf(f_.type(phi)),
                                        isMerged ? Temp::Kind::Variable : Temp::Kind::Phi);
  }
  return phiTemps_[phi];
}

void ControlFlow::feedPhis(BlockId from, BlockId to) {
  const unsigned index = predIndices_[from][succIndex(from, to)];
  // The first lanes to arrive find no bits of others to keep, unless a loop may bring them here more than once.
  const bool isFirst = !std::exchange(states_[to].isFed, true) && s_.plan.loops.of(from) == s_.plan.loops.of(to);
  for (const Value phi : f_.phis(to)) {
    const Operand temp = phiTemp(phi, to);
    const Source value = s_.use(f_.operand(phi, index));
    if (s_.machine.temps[temp.id].kind == Temp::Kind::Phi || isFirst) {
      s_.copy(temp, value);
    } else if (value.state == Source::State::Constant) {
      setMask(temp, value.bits ? Opcode::s_or_b32 : Opcode::s_and_not1_b32, {temp, s_.exec});
    } else if (value.isPlaced()) {
      // The active lanes' bits are replaced, and the others kept.
      const Operand active = addMask();
      setMask(active, Opcode::s_and_b32, {value, s_.exec});
      setMask(temp, Opcode::s_and_not1_b32, {temp, s_.exec});
      setMask(temp, Opcode::s_or_b32, {temp, active});
    }
  }
}

/// Starts the masks that the block's region adds to. They then live through any loop in it.
void ControlFlow::prepareChildren(BlockId block) {
  const auto& succs = f_.blocks[block].succs;
  for (const BlockId child : states_[block].maskedChildren) {
    for (const Value phi : f_.phis(child)) // a copy of nothing, where its live range starts
      if (f_.type(phi) == kI1) s_.append({Opcode::p_copy, {phiTemp(phi, child)}, {Operand()}});
    if (s_.plan.blocks[child].mask != Mask::Gathered) continue;
    const Operand lanes = states_[child].gathered = addMask(Temp::Kind::Variable);
    if (std::ranges::find(succs, child) != succs.end())
      andEdge(lanes, s_.exec, edge(block, child));
    else
      s_.copy(lanes, Source::constant(0));
  }
}

/// Adds the lanes of an edge to those parked at its target. prepareChildren has seen to an edge from the parent.
void ControlFlow::gather(BlockId from, BlockId to) {
  const BlockPlan& plan = s_.plan.blocks[to];
  if (plan.mask != Mask::Gathered || !needsMask(to) || plan.parent == from) return;
  Operand lanes = s_.exec;
  if (f_.blocks[from].succs.size() > 1) {
    lanes = addMask();
    andEdge(lanes, s_.exec, edge(from, to));
  }
  setMask(states_[to].gathered, Opcode::s_or_b32, {states_[to].gathered, lanes});
}

void ControlFlow::leave(BlockId block) {
  const auto& succs = f_.blocks[block].succs;
  prepareChildren(block);
  for (const BlockId succ : succs) feedPhis(block, succ);
  for (const BlockId succ : succs) gather(block, succ);

  State& state = states_[block];
  if (state.savesExec) state.savedExec = addMask();
  if (narrowsOnTheWay(block + 1)) {
    const Edge next = edge(block, block + 1);
    if (!state.savesExec)
      andEdge(s_.exec, s_.exec, next);
    else
      setMask(state.savedExec, next.isInverted ? Opcode::s_and_not0_saveexec_b32 : Opcode::s_and_saveexec_b32,
              {next.mask});
    return;
  }
  if (state.savesExec) setMask(state.savedExec, Opcode::s_mov_b32, {s_.exec});
  branch(block);
}

void ControlFlow::branch(BlockId block) {
  const auto& succs = f_.blocks[block].succs;
  const BlockId open = s_.plan.blocks[block].openAtEnd;
  // The wave never passes over a block where lanes are waiting.
  const auto destination = [&](BlockId succ) { return std::min(succ, open); };
  if (succs.empty()) return s_.selectReturn(f_[f_.blocks[block].terminator()]);

  BlockId onward = destination(succs.back());
  if (diverges(block)) {
    onward = open;
    if (const BlockId header = std::ranges::min(succs); header <= block) { // go round while any lane does
      andEdge(s_.exec, s_.exec, edge(block, header));
      jump(Opcode::s_cbranch_execnz, header);
    }
  } else if (destination(succs.front()) != onward) {
    // The conditional branch takes a back edge, or else what does not come next.
    const bool takesLast = destination(succs.front()) == block + 1 || succs.back() <= block;
    const BlockId taken = takesLast ? succs.back() : succs.front();
    if (takesLast) onward = destination(succs.front());
    const Edge condition = edge(block, taken);
    s_.test(condition.mask);
    jump(condition.isInverted ? Opcode::s_cbranch_scc0 : Opcode::s_cbranch_scc1, destination(taken));
  }
  if (onward != block + 1) jump(Opcode::s_branch, onward);
}

} // namespace burin::amdgpu
