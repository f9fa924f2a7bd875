// After Cytron et al. (1991): phis at the iterated dominance frontier of the stores, then renaming down the dominator
// tree. A variable gets none outside the scope of a store that comes before all its other accesses.
#include "passes/variables.h"

#include "ir/cfg.h"

namespace burin {
namespace {

class SsaBuilder {
public:
  SsaBuilder(Function& function, std::span<const Variable> variables)
      : function_(function), variables_(variables), dominators_(function), uses_(variables.size()),
        nodes_(function.blocks.size()) {}

  void run() {
    findAccesses();
    findFrontiers();
    for (uint32_t variable = 0; variable < variables_.size(); ++variable)
      if (uses_[variable].crossesBlocks) placePhis(variable);
    rename();
  }

private:
  static constexpr uint32_t kNone = ~0U;

  struct Uses {
    llvm::SmallVector<BlockId, 2> stores;
    BlockId scope = kNoBlock; // dominates all accesses, and starts with a store unless it is the entry
    bool crossesBlocks = false;
  };
  struct Node {
    llvm::SmallVector<BlockId, 2> frontier, children;
    llvm::SmallVector<std::pair<Value, uint32_t>, 0> phis;    // with their variables
    llvm::SmallVector<std::pair<BlockId, uint32_t>, 0> edges; // successors with phis, and this block's place in each
    uint32_t lastPhiOf = kNone;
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

  void findFrontiers() {
    for (BlockId block = 1; block < nodes_.size(); ++block) {
      const BlockId parent = dominators_.parent(block);
      nodes_[parent].children.push_back(block);
      for (BlockId runner : function_.blocks[block].preds) {
        for (; runner != parent; runner = dominators_.parent(runner)) {
          auto& frontier = nodes_[runner].frontier;
          if (!frontier.empty() && frontier.back() == block) break;
          frontier.push_back(block);
        }
      }
    }
  }

  void placePhis(uint32_t variable) {
    const BlockId scope = uses_[variable].scope;
    auto& work = uses_[variable].stores;
    while (!work.empty()) {
      for (const BlockId join : nodes_[work.pop_back_val()].frontier) {
        Node& node = nodes_[join];
        if (join == scope || !dominators_.dominates(scope, join) || std::exchange(node.lastPhiOf, variable) == variable)
          continue;
        const auto& preds = function_.blocks[join].preds;
        if (node.phis.empty())
          for (uint32_t place = 0; place < preds.size(); ++place) nodes_[preds[place]].edges.emplace_back(join, place);
        const Value initial = variables_[variable].initial;
        const llvm::SmallVector<Value, 4> operands(preds.size(), initial);
        node.phis.emplace_back(function_.add(Op::Phi, function_.type(initial), operands), variable);
        work.push_back(join);
      }
    }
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
  std::vector<Value> current_; // of each variable
  std::vector<std::pair<uint32_t, Value>> shadowed_;
  std::vector<Value> loaded_; // what each load gives
};

} // namespace

void convertToSsa(Function& function, std::span<const Variable> variables) {
  if (!variables.empty()) SsaBuilder(function, variables).run();
}

} // namespace burin
