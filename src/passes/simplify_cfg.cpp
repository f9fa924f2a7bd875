// Turns short branches into selects, and merges blocks.
// One sweep from the last block up flattens branches, inner ones first; one sweep down joins what is left in a line.
// An edge that goes keeps its place in its target, under the name of a dead block, so no edit costs more than its size.
#include "ir/cfg.h"
#include "passes/prepare.h"

#include <algorithm>

namespace burin {
namespace {

/// A divergent branch costs about this many instructions, which may as well be spent on doing both its sides.
constexpr unsigned kMaxSpeculated = 6;
/// In dwords.
constexpr unsigned kMaxSelects = 6;
/// The cost of the second half of a condition.
constexpr unsigned kMaxTest = 4;
/// A cost that is past all these limits.
constexpr unsigned kNever = 1 << 16;

unsigned dwordsOf(Type type) {
  if (type.isCompound()) return kNever;
  const unsigned bits = type.isPointer() ? 64 : type.width();
  return type.lanes() * ((bits + 31) / 32);
}

/// Roughly in instructions.
unsigned speculationCost(const Function& function, const Inst& inst) {
  switch (inst.op) {
  case Op::Br:
  case Op::Bitcast:
  case Op::Trunc:
  case Op::Extract:
  case Op::Insert:
  case Op::Construct:
  case Op::Shuffle:
  case Op::Freeze:
  case Op::FNeg:
  case Op::FAbs: return 0;
  case Op::FDiv:
  case Op::FRem:
  case Op::Sqrt:
  case Op::ExtractAt:
  case Op::InsertAt: return kNever;
  default: break;
  }
  const bool isLibraryCall = inst.op >= Op::Exp && inst.op <= Op::Tanh;
  if (!is(inst.op, trait::Pure) || is(inst.op, trait::Partial) || isLibraryCall) return kNever;
  return std::max(dwordsOf(inst.type), inst.count ? dwordsOf(function.type(function.operands(inst)[0])) : 0);
}

class CfgSimplifier {
public:
  CfgSimplifier(Function& function, bool joinsLoopTests)
      : function_(function), joinsLoopTests_(joinsLoopTests), blocks_(function.blocks), dead_(function.addBlock()),
        nodes_(blocks_.size()) {
    for (BlockId block = 0; block < dead_; ++block) {
      const auto& preds = blocks_[block].preds;
      nodes_[block].livePreds = preds.size();
      nodes_[block].isHeader = !preds.empty() && std::ranges::max(preds) >= block;
      for (uint32_t place = 0; place < preds.size(); ++place) nodes_[preds[place]].edges.push_back({block, place});
    }
  }

  void run() {
    for (BlockId block = dead_; block-- > 0;) {
      if (!blocks_[block].insts.empty() && !function_.attributes.isOptimised) {
        skipEmptySuccessors(block);
        if (joinsLoopTests_ || !nodes_[block].isHeader) joinConditions(block);
      }
      if (!blocks_[block].insts.empty()) flatten(block);
      // Only what may yet be flattened: joining a long line from its end would copy it again and again.
      constexpr size_t kMaxJoined = 4 * kMaxSpeculated;
      if (canJoin(block) && blocks_[blocks_[block].succs[0]].insts.size() <= kMaxJoined &&
          blocks_[blocks_[block].succs[0]].succs.size() == 1)
        join(block);
    }
    for (BlockId block = 0; block < dead_; ++block) {
      while (canJoin(block)) join(block);
      skipEmptySuccessors(block);
    }
    sortBlocks(function_);
    if (forward_.empty()) return;
    for (const Block& block : blocks_)
      for (const Value value : block.insts)
        for (Value& operand : function_.operands(value)) operand = resolve(operand);
  }

private:
  struct Edge {
    BlockId to;
    uint32_t place; // among the predecessors of `to`
  };
  struct Node {
    llvm::SmallVector<Edge, 2> edges;
    uint32_t livePreds = 0;
    bool isHeader = false;
  };

  Value resolve(Value value) {
    Value last = value;
    while (last < forward_.size() && forward_[last]) last = forward_[last];
    while (value != last) value = std::exchange(forward_[value], last);
    return last;
  }

  Edge& edge(BlockId from, BlockId to) { return *std::ranges::find(nodes_[from].edges, to, &Edge::to); }
  bool jumps(BlockId block) const {
    return !blocks_[block].insts.empty() && function_.op(blocks_[block].terminator()) == Op::Br;
  }
  void kill(BlockId block) {
    blocks_[block] = {};
    nodes_[block] = {};
  }

  bool canJoin(BlockId block) const {
    return jumps(block) && blocks_[block].succs[0] != block && nodes_[blocks_[block].succs[0]].livePreds == 1;
  }

  void join(BlockId block) {
    const auto [next, place] = nodes_[block].edges[0];
    std::vector<Value>& insts = blocks_[block].insts;
    insts.pop_back();
    for (const Value value : blocks_[next].insts) {
      if (function_.op(value) != Op::Phi) {
        insts.push_back(value);
        continue;
      }
      forward_.resize(function_.size());
      forward_[value] = function_.operand(value, place);
    }
    takeEdges(block, next);
  }

  /// Gives the block the successors of the next one, which goes.
  void takeEdges(BlockId block, BlockId next) {
    blocks_[block].succs = std::move(blocks_[next].succs);
    nodes_[block].edges = std::move(nodes_[next].edges);
    for (const Edge out : nodes_[block].edges) blocks_[out.to].preds[out.place] = block;
    kill(next);
  }

  /// Whether the block is entered from one place and leaves for one.
  bool isArm(BlockId block) const { return nodes_[block].livePreds == 1 && jumps(block); }

  /// If the block's branch has short arms that meet at once, does both in the block, and selects what the phis chose.
  void flatten(BlockId block) {
    const Value branch = blocks_[block].terminator();
    if (function_.op(branch) != Op::CondBr) return;
    const std::array<BlockId, 2> sides{blocks_[block].succs[0], blocks_[block].succs[1]};
    std::array<Edge, 2> arrivals{}; // where each side leads, past its arm if it has one
    for (const unsigned side : {0, 1})
      arrivals[side] = isArm(sides[side]) ? nodes_[sides[side]].edges[0] : edge(block, sides[side]);
    const BlockId merge = arrivals[0].to;
    if (merge != arrivals[1].to || merge <= block) return;

    uint64_t cost = 0, selects = 0;
    for (const BlockId arm : sides)
      if (arm != merge)
        for (const Value value : blocks_[arm].insts) cost += speculationCost(function_, function_[value]);
    if (cost > kMaxSpeculated) return;
    const auto incoming = [&](Value phi, unsigned side) {
      return resolve(function_.operand(phi, arrivals[side].place));
    };
    for (const Value phi : function_.phis(merge))
      if (incoming(phi, 0) != incoming(phi, 1)) selects += dwordsOf(function_.type(phi));
    constexpr size_t kMaxArm = 8 * kMaxSpeculated; // bounds the copying of instructions that cost nothing
    const auto isLong = [&](BlockId arm) { return arm != merge && blocks_[arm].insts.size() > kMaxArm; };
    if (selects > kMaxSelects || std::ranges::any_of(sides, isLong)) return;

    std::vector<Value>& insts = blocks_[block].insts;
    insts.pop_back();
    for (const BlockId arm : sides) {
      if (arm == merge) continue;
      insts.insert(insts.end(), blocks_[arm].insts.begin(), blocks_[arm].insts.end() - 1);
      kill(arm);
    }
    for (const Value phi : function_.phis(merge)) {
      const Value a = incoming(phi, 0), b = incoming(phi, 1);
      if (a == b) continue;
      insts.push_back(function_.add(Op::Select, function_.type(phi), {function_.operand(branch, 0), a, b}));
      function_.setLocation(insts.back(), function_.location(branch));
      function_.operands(phi)[arrivals[0].place] = insts.back();
    }
    function_[branch] = {.op = Op::Br};
    insts.push_back(branch);
    blocks_[block].succs = {merge};
    nodes_[block].edges = {arrivals[0]};
    blocks_[merge].preds[arrivals[0].place] = block;
    blocks_[merge].preds[arrivals[1].place] = dead_;
    --nodes_[merge].livePreds;
  }

  /// Makes one branch of `if (a) if (b)`, where the second test is short and both go the same way if they fail.
  void joinConditions(BlockId block) {
    const Value branch = blocks_[block].terminator();
    for (unsigned side = 0; side < 2 && function_.op(branch) == Op::CondBr; ++side) {
      const BlockId inner = blocks_[block].succs[side], common = blocks_[block].succs[1 - side];
      const std::span<const Value> tests = blocks_[inner].insts;
      if (nodes_[inner].livePreds != 1 || inner <= block || function_.op(tests.back()) != Op::CondBr ||
          !std::ranges::count(blocks_[inner].succs, common) || !isShortTest(tests.first(tests.size() - 1)))
        continue;
      const Edge early = edge(block, common), late = edge(inner, common);
      const auto agrees = [&](Value phi) {
        return resolve(function_.operand(phi, early.place)) == resolve(function_.operand(phi, late.place));
      };
      if (!std::ranges::all_of(function_.phis(common), agrees)) continue;

      std::vector<Value>& insts = blocks_[block].insts;
      insts.pop_back();
      insts.insert(insts.end(), tests.begin(), tests.end() - 1);
      // The block will branch as `inner` does. Where the first test fails, a constant sends it to `common`.
      Value second = function_.operand(tests.back(), 0);
      Value otherwise = function_.constant(kI1, blocks_[inner].succs[0] == common);
      if (side == 1) std::swap(second, otherwise);
      insts.push_back(function_.add(Op::Select, kI1, {function_.operand(branch, 0), second, otherwise}));
      function_.setLocation(insts.back(), function_.location(branch));
      function_[branch].in[0] = insts.back();
      insts.push_back(branch);
      blocks_[common].preds[early.place] = dead_;
      --nodes_[common].livePreds;
      takeEdges(block, inner);
      return;
    }
  }

  bool isShortTest(std::span<const Value> insts) const {
    if (insts.size() > kMaxTest * 2) return false; // even if they cost nothing
    uint64_t cost = 0;
    for (size_t index = 0; index < insts.size() && cost <= kMaxTest; ++index)
      cost += speculationCost(function_, function_[insts[index]]);
    return cost <= kMaxTest;
  }

  /// An empty block with several predecessors stays: it is where lanes meet again.
  void skipEmptySuccessors(BlockId block) {
    auto& succs = blocks_[block].succs;
    if (succs.size() != 2) return;
    for (BlockId& succ : succs) {
      while (isArm(succ) && blocks_[succ].insts.size() == 1) {
        const Edge onward = nodes_[succ].edges[0];
        if (std::ranges::count(succs, onward.to)) break;
        edge(block, succ) = onward;
        blocks_[onward.to].preds[onward.place] = block;
        kill(std::exchange(succ, onward.to));
      }
    }
  }

  Function& function_;
  const bool joinsLoopTests_;
  std::vector<Block>& blocks_;
  const BlockId dead_; // an unreachable block after all others, which stands for each predecessor that has gone
  std::vector<Node> nodes_;
  std::vector<Value> forward_; // of the phis of joined blocks
};

} // namespace

void simplifyCfg(Context& /*context*/, Function& function) {
  if (function.blocks.size() > 1) CfgSimplifier(function, /*joinsLoopTests=*/false).run();
}

void joinLoopTests(Function& function) { CfgSimplifier(function, /*joinsLoopTests=*/true).run(); }

} // namespace burin
