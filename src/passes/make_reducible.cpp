// Finds the cycles of a region as strongly connected components, gives each a single header, and goes on inside each
// without that header (Steensgaard, 1993). Only functions that have a cycle with several entries pay for this.
#include "passes/structurize.h"

#include <algorithm>

namespace burin {
namespace {

using Region = std::vector<BlockId>;

class Reducer {
public:
  explicit Reducer(Function& function) : function_(function) {}

  void run() {
    Region all(function_.blocks.size());
    for (BlockId block = 0; block < all.size(); ++block) all[block] = block;
    for (work_.push_back(std::move(all)); !work_.empty();) {
      const Region region = std::move(work_.back());
      work_.pop_back();
      for (Region& cycle : components(region)) reduce(std::move(cycle));
    }
  }

private:
  uint32_t mark(const Region& region) {
    marks_.resize(function_.blocks.size());
    ++lastMark_;
    for (const BlockId block : region) marks_[block] = lastMark_;
    return lastMark_;
  }

  /// Kosaraju's algorithm. Components of one block are left out.
  std::vector<Region> components(const Region& region) {
    const uint32_t fresh = mark(region), finished = ++lastMark_;
    Region postOrder;
    std::vector<std::pair<BlockId, unsigned>> stack;
    const auto enter = [&](BlockId block) {
      if (marks_[block] != fresh) return;
      marks_[block] = finished;
      stack.emplace_back(block, 0);
    };
    for (const BlockId root : region) {
      for (enter(root); !stack.empty();) {
        const auto [block, next] = stack.back();
        ++stack.back().second;
        if (next < function_.blocks[block].succs.size()) {
          enter(function_.blocks[block].succs[next]);
        } else {
          postOrder.push_back(block);
          stack.pop_back();
        }
      }
    }

    std::vector<Region> cycles;
    for (auto root = postOrder.rbegin(); root != postOrder.rend(); ++root) {
      Region cycle;
      const auto take = [&](BlockId block) {
        if (marks_[block] != finished) return;
        marks_[block] = 0;
        cycle.push_back(block);
      };
      take(*root);
      for (size_t i = 0; i < cycle.size(); ++i) std::ranges::for_each(function_.blocks[cycle[i]].preds, take);
      if (cycle.size() > 1) cycles.push_back(std::move(cycle));
    }
    return cycles;
  }

  void reduce(Region cycle) {
    const uint32_t inside = mark(cycle);
    Region entries;
    for (const BlockId block : cycle)
      if (std::ranges::any_of(function_.blocks[block].preds, [&](BlockId pred) { return marks_[pred] != inside; }))
        entries.push_back(block);
    if (entries.size() > 1) dispatch(entries);
    std::erase_if(cycle, [&](BlockId block) { return std::ranges::find(entries, block) != entries.end(); });
    work_.push_back(std::move(cycle));
  }

  /// Every edge to an entry now says which it meant and goes to one new header, which also takes the entries' phis.
  void dispatch(const Region& entries) {
    Function& f = function_;
    const BlockId header = f.addBlock();
    std::vector<Value> meant;
    std::vector<size_t> firstEdge;
    for (unsigned i = 0; i < entries.size(); ++i) {
      firstEdge.push_back(meant.size());
      for (const BlockId pred : llvm::to_vector(f.blocks[entries[i]].preds)) {
        const BlockId edge = splitEdge(f, pred, entries[i]);
        f.blocks[edge].succs.clear();
        f.addEdge(edge, header);
        meant.push_back(f.constant(kI32, i));
      }
    }
    const Value selector = f.add(Op::Phi, kI32, meant);
    f.blocks[header].insts.push_back(selector);
    for (unsigned i = 0; i < entries.size(); ++i) {
      Block& entry = f.blocks[entries[i]];
      const std::span<const Value> phis = f.phis(entries[i]);
      for (const Value phi : phis) {
        std::vector<Value> operands(meant.size(), f.undef(f.type(phi)));
        std::ranges::copy(f.operands(phi), operands.begin() + firstEdge[i]);
        f.setOperands(phi, operands);
        f.blocks[header].insts.push_back(phi);
      }
      entry.insts.erase(entry.insts.begin(), entry.insts.begin() + phis.size());
      entry.preds.clear();
    }

    for (BlockId test = header, i = 0; i + 1 < entries.size(); ++i) {
      const BlockId otherwise = i + 2 == entries.size() ? entries.back() : f.addBlock();
      const Value isMeant = f.add(Op::Eq, kI1, {selector, f.constant(kI32, i)});
      f.blocks[test].insts.push_back(isMeant);
      f.blocks[test].insts.push_back(f.add(Op::CondBr, kVoid, {isMeant}));
      f.addEdge(test, entries[i]);
      f.addEdge(test, otherwise);
      test = otherwise;
    }
  }

  Function& function_;
  std::vector<Region> work_;
  std::vector<uint32_t> marks_;
  uint32_t lastMark_ = 0;
};

} // namespace

void makeReducible(Function& function) {
  if (function.blocks.size() < 3 || Loops(function, Dominators(function)).isReducible()) return;
  Reducer(function).run();
  sortBlocks(function);
}

} // namespace burin
