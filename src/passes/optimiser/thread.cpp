// Sends an edge past a block whose branch that edge decides.
// Front ends leave a scope by setting a number, jumping to the scope's end, and switching on that number; `&&` and `||`
// give a phi that is then tested. Each edge that brings a constant gets a copy of the block, with no branch.
//
// Lanes wait for each other where paths join, so the lanes that reach any block together stay the same, with one
// exception: a block that no longer leads back to its loop's header runs after the loop. So a loop that is delicate,
// which means that something in it depends on the lanes that run it together, keeps the blocks that end it as they are.
#include "ir/builder.h"
#include "ir/fold.h"
#include "passes/optimiser/duplicate.h"
#include "passes/optimiser/passes.h"
#include "passes/prepare.h"
#include "passes/rule_sets.h"

#include <llvm/ADT/STLExtras.h>

namespace burin {
namespace {

/// Instructions of a block.
constexpr unsigned kMaxCopied = 6;
/// Of a phi that is looked through because all its operands are the same.
constexpr unsigned kMaxPhiOperands = 6;
/// How many phis and operations a constant is followed through.
constexpr unsigned kMaxDepth = 4;
/// A copy that is joined to its neighbours may decide a further branch.
constexpr unsigned kMaxRounds = 2;

class Threader {
public:
  Threader(const Module& module, Function& function) : module_(module), f_(function) {}

  bool run() {
    std::vector<BlockId> candidates;
    for (BlockId block = 0; block < f_.blocks.size(); ++block)
      if (isCandidate(block) &&
          llvm::any_of(f_.blocks[block].preds, [&](BlockId pred) { return targetFrom(pred, block) != kNoBlock; }))
        candidates.push_back(block);
    if (candidates.empty()) return false;

    const Dominators dominators(f_);
    loops_.emplace(f_, dominators);
    if (!loops_->isReducible()) return false;
    findDelicateLoops();
    std::vector<BlockId> regions(f_.blocks.size(), kNoBlock);
    for (const BlockId block : candidates) regions[block] = block;
    // What a copy jumps to may be decided by it in turn.
    for (BlockId block = 0; block < regions.size(); ++block)
      if (isCandidate(block) &&
          llvm::any_of(f_.blocks[block].preds, [&](BlockId pred) { return regions[pred] != kNoBlock; }))
        regions[block] = block;

    Demotion demotion(f_, dominators, regions);
    for (const BlockId block : regions)
      if (block != kNoBlock) thread(block);
    demotion.finish();
    return true;
  }

private:
  /// A short block that joins, has phis, branches, and heads no loop.
  bool isCandidate(BlockId block) const {
    const Block& own = f_.blocks[block];
    return own.succs.size() > 1 && own.preds.size() > 1 && f_.op(own.insts[0]) == Op::Phi &&
           isShortToCopy(module_, f_, block, kMaxCopied) && std::ranges::max(own.preds) < block;
  }

  void findDelicateLoops() {
    isDelicate_.resize(f_.blocks.size());
    for (BlockId block = f_.blocks.size(); block-- > 0;) {
      const BlockId loop = loops_->of(block);
      if (loop == kNoBlock) continue;
      if (llvm::any_of(f_.blocks[block].insts, [&](Value value) { return dependsOnCompany(module_, f_[value]); }))
        isDelicate_[loop] = true;
      if (loop == block && isDelicate_[loop] && loops_->parent(loop) != kNoBlock)
        isDelicate_[loops_->parent(loop)] = true;
    }
  }

  /// The constant that a value is at the end of `block`, for lanes that came from `pred`.
  Value constantFrom(BlockId pred, BlockId block, Value value, unsigned depth) {
    const Inst inst = f_[value];
    if (inst.op == Op::Const) return value;
    if (depth == kMaxDepth) return kNoValue;
    const Block& own = f_.blocks[block];
    if (inst.op == Op::Phi) {
      if (!llvm::is_contained(f_.phis(block), value)) return kNoValue;
      return constantOnEdge(pred, block, f_.operand(value, own.predIndex(pred)));
    }
    if (!is(inst.op, trait::Pure | trait::Lanewise) || is(inst.op, trait::Partial)) return kNoValue;
    llvm::SmallVector<Value, 3> constants;
    for (unsigned index = 0; index < inst.count; ++index)
      if (!constants.emplace_back(constantFrom(pred, block, inst.in[index], depth + 1))) return kNoValue;
    return foldConstants(f_, inst, constants);
  }

  Value constantOnEdge(BlockId pred, BlockId block, Value value) {
    const Block& from = f_.blocks[pred];
    const Inst& branch = f_[from.terminator()];
    if (branch.op == Op::CondBr && branch.in[0] == value) return f_.constant(kI1, from.succs[0] == block);
    for (unsigned step = 0; step < kMaxDepth && f_.op(value) == Op::Phi; ++step) {
      if (f_[value].count > kMaxPhiOperands || !llvm::all_equal(f_.operands(value))) break;
      value = f_.operand(value, 0);
    }
    return f_.isConst(value) ? value : kNoValue;
  }

  BlockId targetFrom(BlockId pred, BlockId block) {
    const Value branch = f_.blocks[block].terminator();
    const Value selector = constantFrom(pred, block, f_.operand(branch, 0), 0);
    return selector ? f_.blocks[block].succs[takenPlace(f_, branch, selector)] : kNoBlock;
  }

  /// No edge is sent past such a block, not even one that stays in the loop: with only the leaving edges left, the
  /// block would no longer be in the loop.
  bool endsDelicateLoop(BlockId block) const {
    return llvm::any_of(f_.blocks[block].succs, [&](BlockId succ) {
      const BlockId left = loops_->outermostLeft(block, succ);
      return left != kNoBlock && isDelicate_[left];
    });
  }

  void thread(BlockId block) {
    if (endsDelicateLoop(block)) return;
    llvm::SmallVector<std::pair<BlockId, BlockId>, 8> ways; // a target, and a predecessor that is bound for it
    for (const BlockId pred : f_.blocks[block].preds) ways.emplace_back(targetFrom(pred, block), pred);
    const auto succs = f_.blocks[block].succs;
    for (const BlockId target : succs) {
      if (loops_->isHeader(target)) continue; // it would get a further entry or latch
      llvm::SmallVector<BlockId, 8> preds;
      for (const auto& [destination, pred] : ways)
        if (destination == target) preds.push_back(pred);
      if (!preds.empty()) copyBlockFor(f_, block, preds, target);
    }
  }

  const Module& module_;
  Function& f_;
  std::optional<Loops> loops_;
  std::vector<bool> isDelicate_; // by header
};

} // namespace

void threadBranches(Context& context, Function& function) {
  for (unsigned round = 0; round < kMaxRounds && Threader(context.module, function).run(); ++round) {
    rewrite(context.module, function, simplifyRawRules);
    simplifyCfg(context, function);
  }
}

} // namespace burin
