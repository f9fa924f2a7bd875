// SSA construction, after Cytron et al. (1991): phis at the iterated dominance frontier of the stores, then renaming
// down the dominator tree. A variable gets none outside the scope of a store that comes before all its other accesses.
#include "passes/variables.h"

#include "ir/cfg.h"

#include <algorithm>
#include <numeric>

namespace burin {
namespace {

/// The edges to joins, which stand in for dominance frontiers: those can be quadratic in size. A join is in a block's
/// frontier if an edge comes to it from the block's subtree, and its own dominator is above the block. With the edges
/// in the pre-order of their sources, that is a search of one range in a tree of minima.
class JoinEdges {
public:
  JoinEdges(const Function& function, const Dominators& dominators) : ranges_(function.blocks.size()) {
    const auto forEachEdge = [&](BlockId from, auto visit) {
      for (const BlockId to : function.blocks[from].succs)
        if (dominators.parent(to) != from) visit(to);
    };
    for (BlockId block = ranges_.size(); block-- > 1;) {
      forEachEdge(block, [&](BlockId) { ++ranges_[block].count; });
      ranges_[dominators.parent(block)].count += ranges_[block].count;
    }
    edges_.resize(ranges_[0].count);
    std::vector<uint32_t> filled(ranges_.size()); // the first free place in each range
    for (BlockId block = 1; block < ranges_.size(); ++block) {
      uint32_t& inParent = filled[dominators.parent(block)];
      filled[block] = ranges_[block].first = inParent;
      inParent += ranges_[block].count;
      forEachEdge(block, [&](BlockId to) { edges_[filled[block]++] = {to, dominators.parent(to)}; });
    }
    least_.assign(2 * edges_.size(), kNoBlock);
    hidden_.resize(edges_.size());
    std::iota(hidden_.begin(), hidden_.end(), 0);
    std::ranges::sort(hidden_, {}, [&](uint32_t edge) { return edges_[edge].dominator; });
  }

  /// Starts anew, with the joins that `scope` strictly dominates. Scopes must come last block first.
  void reset(BlockId scope) {
    for (; !hidden_.empty() && edges_[hidden_.back()].dominator >= scope; hidden_.pop_back())
      taken_.push_back(hidden_.back());
    for (const uint32_t edge : taken_) set(edge, edges_[edge].dominator);
    taken_.clear();
  }

  /// Visits the frontier of a block in the scope, but no edge twice.
  void takeFrontier(BlockId block, auto visit) {
    // Climbs from both ends of the range, and takes each subtree that lies wholly within it.
    size_t low = edges_.size() + ranges_[block].first, high = low + ranges_[block].count;
    for (; low < high; low = (low + 1) / 2, high /= 2) {
      if (low % 2) takeBelow(low, block, visit);
      if (high % 2) takeBelow(high - 1, block, visit);
    }
  }

private:
  struct Edge {
    BlockId join, dominator;
  };
  struct Range {
    uint32_t first = 0, count = 0;
  };

  void set(uint32_t edge, BlockId key) {
    size_t node = edges_.size() + edge;
    for (least_[node] = key; node /= 2;) least_[node] = std::min(least_[2 * node], least_[2 * node + 1]);
  }

  /// Visits the edges under `root` whose joins have a dominator above `block`, and takes them out of play.
  void takeBelow(size_t root, BlockId block, auto visit) {
    while (least_[root] < block) {
      size_t node = root;
      while (node < edges_.size()) node = least_[2 * node] < block ? 2 * node : 2 * node + 1;
      set(taken_.emplace_back(node - edges_.size()), kNoBlock);
      visit(edges_[taken_.back()].join);
    }
  }

  std::vector<Range> ranges_; // of each block's subtree
  std::vector<Edge> edges_;
  /// A binary tree of the least dominator among the edges in play. Node n has the children 2n and 2n + 1, and the
  /// leaves start at edges_.size().
  std::vector<BlockId> least_;
  std::vector<uint32_t> hidden_; // the edges that are outside all scopes so far
  std::vector<uint32_t> taken_;  // those visited since the last reset
};

class SsaBuilder {
public:
  SsaBuilder(Function& function, std::span<const Variable> variables)
      : function_(function), variables_(variables), dominators_(function), uses_(variables.size()),
        nodes_(function.blocks.size()) {}

  void run() {
    findAccesses();
    for (const auto& [variable, join] : findJoins()) placePhi(variable, join);
    rename();
  }

private:
  static constexpr uint32_t kNone = ~0U;

  struct Uses {
    llvm::SmallVector<BlockId, 2> stores;
    BlockId scope = kNoBlock;   // dominates all accesses, and starts with a store unless it is the entry
    bool crossesBlocks = false; // some block loads it before storing it
  };
  struct Node {
    llvm::SmallVector<BlockId, 2> children;
    llvm::SmallVector<std::pair<Value, uint32_t>, 0> phis;    // with their variables
    llvm::SmallVector<std::pair<BlockId, uint32_t>, 0> edges; // successors with phis, and this block's place in each
    uint32_t lastPhiOf = kNone;                               // the variable that last got a phi here
  };

  uint32_t variableOf(const Inst& inst) const {
    if (inst.op != Op::Load && inst.op != Op::Store) return kNone;
    const uint32_t index = inst.in[0] - variables_.front().address;
    return index < variables_.size() ? index : kNone;
  }

  void findAccesses() {
    for (BlockId block = 0; block < nodes_.size(); ++block) {
      for (const Value value : function_.blocks[block].insts) {
        const uint32_t variable = variableOf(function_[value]);
        if (variable == kNone) continue;
        Uses& uses = uses_[variable];
        const bool stores = function_.op(value) == Op::Store;
        if (uses.scope == kNoBlock && stores) uses.scope = block;
        if (uses.scope == kNoBlock || !dominators_.dominates(uses.scope, block)) uses.scope = 0;
        if (!uses.stores.empty() && uses.stores.back() == block) continue;
        if (stores)
          uses.stores.push_back(block);
        else
          uses.crossesBlocks = true;
      }
    }
  }

  /// Where each variable needs a phi, sorted.
  std::vector<std::pair<uint32_t, BlockId>> findJoins() {
    std::vector<uint32_t> order;
    for (uint32_t variable = 0; variable < variables_.size(); ++variable)
      if (uses_[variable].crossesBlocks) order.push_back(variable);
    if (order.empty()) return {};
    std::ranges::sort(order, std::greater(), [&](uint32_t variable) { return uses_[variable].scope; });
    JoinEdges edges(function_, dominators_);
    std::vector<std::pair<uint32_t, BlockId>> joins;
    for (const uint32_t variable : order) {
      edges.reset(uses_[variable].scope);
      for (auto& work = uses_[variable].stores; !work.empty();) {
        edges.takeFrontier(work.pop_back_val(), [&](BlockId join) {
          if (std::exchange(nodes_[join].lastPhiOf, variable) == variable) return;
          joins.emplace_back(variable, join);
          work.push_back(join);
        });
      }
    }
    std::ranges::sort(joins);
    return joins;
  }

  void placePhi(uint32_t variable, BlockId join) {
    const auto& preds = function_.blocks[join].preds;
    if (nodes_[join].phis.empty())
      for (uint32_t place = 0; place < preds.size(); ++place) nodes_[preds[place]].edges.emplace_back(join, place);
    const Value initial = variables_[variable].initial;
    const llvm::SmallVector<Value, 4> operands(preds.size(), initial);
    nodes_[join].phis.emplace_back(function_.add(Op::Phi, function_.type(initial), operands), variable);
  }

  void assign(uint32_t variable, Value value) {
    shadowed_.emplace_back(variable, std::exchange(current_[variable], value));
  }

  void renameBlock(BlockId block) {
    std::vector<Value> kept;
    for (const auto& [phi, variable] : nodes_[block].phis) {
      kept.push_back(phi);
      assign(variable, phi);
    }
    for (const Value value : function_.blocks[block].insts) {
      const Inst& inst = function_[value];
      const uint32_t variable = variableOf(inst);
      if (variable == kNone)
        kept.push_back(value);
      else if (inst.op == Op::Load)
        loaded_[value] = current_[variable];
      else
        assign(variable, loaded_[inst.in[1]] ? loaded_[inst.in[1]] : inst.in[1]);
    }
    function_.blocks[block].insts = std::move(kept);
    for (const auto& [succ, place] : nodes_[block].edges)
      for (const auto& [phi, variable] : nodes_[succ].phis) function_.operands(phi)[place] = current_[variable];
  }

  void rename() {
    loaded_.resize(function_.size());
    for (BlockId block = 1; block < nodes_.size(); ++block) nodes_[dominators_.parent(block)].children.push_back(block);
    for (const Variable& variable : variables_) current_.push_back(variable.initial);
    std::vector<std::pair<BlockId, size_t>> stack{{0, 0}}; // with how many assignments hold at its start
    while (!stack.empty()) {
      const auto [block, holding] = stack.back();
      stack.pop_back();
      for (; shadowed_.size() > holding; shadowed_.pop_back())
        current_[shadowed_.back().first] = shadowed_.back().second;
      renameBlock(block);
      for (const BlockId child : nodes_[block].children) stack.emplace_back(child, shadowed_.size());
    }
    for (const Block& block : function_.blocks)
      for (const Value value : block.insts)
        for (Value& operand : function_.operands(value))
          if (loaded_[operand]) operand = loaded_[operand];
  }

  Function& function_;
  std::span<const Variable> variables_;
  Dominators dominators_;
  std::vector<Uses> uses_;
  std::vector<Node> nodes_;
  std::vector<Value> current_;                       // of each variable
  std::vector<std::pair<uint32_t, Value>> shadowed_; // each assigned variable with its former value, to undo that
  std::vector<Value> loaded_;                        // what each load gives
};

} // namespace

/// Consecutive ids, so that an address tells its variable.
void addAddresses(Function& function, std::span<Variable> variables) {
  for (Variable& variable : variables)
    variable.address =
        function.add(Op::Alloca, Type::pointer(0), {}, 0, StackSlot{function.type(variable.initial)}.imm());
}

void convertToSsa(Function& function, std::span<const Variable> variables) {
  if (!variables.empty()) SsaBuilder(function, variables).run();
}

} // namespace burin
