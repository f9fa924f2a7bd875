// Gives each cycle of the control flow one entry.
// A cycle with several entries runs through siblings in the dominator tree (Sreedhar, Gao and Lee, 1996). So take each
// block with all that it dominates as one node, and find the strongly connected components of its siblings. Each gets
// one new header. The siblings see the same values from above, so only their phis need mending, and nothing nests.
#include "passes/structurize.h"

#include <llvm/ADT/DenseMap.h>

#include <algorithm>

namespace burin {
namespace {

class Reducer {
public:
  Reducer(Function& function, const Dominators& dominators)
      : f_(function), dominators_(dominators), count_(function.blocks.size()), siblingPreds_(count_),
        components_(count_, kNoBlock) {}

  /// Kosaraju's algorithm, whose first search has given the blocks their order.
  void run() {
    findSiblingPreds();
    std::vector<BlockId> members;
    for (BlockId root = 1; root < count_; ++root) {
      members.clear();
      const auto take = [&](BlockId block) {
        if (block == dominators_.parent(root) || components_[block] != kNoBlock) return;
        components_[block] = root;
        members.push_back(block);
      };
      take(root);
      for (size_t i = 0; i < members.size(); ++i) std::ranges::for_each(siblingPreds_[members[i]], take);
      if (members.size() < 2) continue;
      // A member that only earlier members lead to is no entry.
      std::erase_if(members, [&](BlockId block) {
        return std::ranges::all_of(siblingPreds_[block],
                                   [&](BlockId pred) { return components_[pred] == root && pred <= block; });
      });
      std::ranges::sort(members);
      dispatch(members);
    }
  }

private:
  /// For each edge, the target's sibling that dominates the source; or else the source, which is then their parent.
  void findSiblingPreds() {
    std::vector<llvm::SmallVector<BlockId, 2>> children(count_);
    std::vector<uint32_t> depths(count_);
    for (BlockId block = 1; block < count_; ++block) {
      children[dominators_.parent(block)].push_back(block);
      depths[block] = depths[dominators_.parent(block)] + 1;
    }
    std::vector<BlockId> path, work{0};
    while (!work.empty()) {
      const BlockId block = work.back();
      work.pop_back();
      work.insert(work.end(), children[block].begin(), children[block].end());
      path.resize(depths[block]);
      path.push_back(block);
      for (const BlockId succ : f_.blocks[block].succs)
        siblingPreds_[succ].push_back(path[std::min(depths[succ], depths[block])]);
    }
  }

  /// A phi of the new header. The entries share them, since only one entry is meant at a time.
  struct Carrier {
    Value phi;
    std::vector<Value> operands;
  };

  /// Every edge to an entry, but for those of its own loop, now says which it meant and goes to one new header.
  void dispatch(std::span<const BlockId> entries) {
    const BlockId header = f_.addBlock();
    std::vector<Carrier> carriers{{f_.add(Op::Phi, kI32)}};          // the first says which entry is meant
    llvm::DenseMap<std::pair<uint32_t, unsigned>, size_t> carrierOf; // by type, and rank among an entry's phis of it
    for (unsigned i = 0; i < entries.size(); ++i) {
      const BlockId entry = entries[i];
      const auto preds = std::exchange(f_.blocks[entry].preds, {});
      const auto stays = [&](BlockId pred) { return pred < count_ && dominators_.dominates(entry, pred); };
      const size_t firstEdge = carriers[0].operands.size();
      for (const BlockId pred : preds) {
        if (stays(pred)) {
          f_.blocks[entry].preds.push_back(pred);
          continue;
        }
        const BlockId edge = f_.addBlock();
        f_.blocks[edge] = {{f_.add(Op::Br, kVoid)}, {pred}, {}};
        *std::ranges::find(f_.blocks[pred].succs, entry) = edge;
        f_.addEdge(edge, header);
        carriers[0].operands.push_back(f_.constant(kI32, i));
      }

      llvm::SmallDenseMap<uint32_t, unsigned> ranks;
      for (const Value phi : f_.phis(entry)) {
        const Type type = f_.type(phi);
        const auto [found, isNew] = carrierOf.try_emplace({type.raw(), ranks[type.raw()]++}, carriers.size());
        if (isNew) carriers.push_back({f_.add(Op::Phi, type)});
        Carrier& carrier = carriers[found->second];
        carrier.operands.resize(firstEdge, f_.undef(type));
        std::vector<Value> kept;
        for (unsigned place = 0; place < preds.size(); ++place)
          (stays(preds[place]) ? kept : carrier.operands).push_back(f_.operand(phi, place));
        kept.push_back(carrier.phi); // for the edge from the header's tests
        f_.setOperands(phi, kept);
      }
    }
    for (Carrier& carrier : carriers) {
      carrier.operands.resize(carriers[0].operands.size(), f_.undef(f_.type(carrier.phi)));
      f_.setOperands(carrier.phi, carrier.operands);
      f_.blocks[header].insts.push_back(carrier.phi);
    }
    search(header, carriers[0].phi, entries, 0);
  }

  /// Ends `block` with a binary search for the entry that is meant. `first` is the number of the first of them.
  void search(BlockId block, Value meant, std::span<const BlockId> entries, size_t first) {
    const size_t half = entries.size() / 2;
    const Value isBelow = f_.add(Op::Ult, kI1, {meant, f_.constant(kI32, first + half)});
    f_.blocks[block].insts.push_back(isBelow);
    f_.blocks[block].insts.push_back(f_.add(Op::CondBr, kVoid, {isBelow}));
    for (const auto& [part, number] :
         {std::pair(entries.first(half), first), std::pair(entries.subspan(half), first + half)}) {
      const BlockId next = part.size() == 1 ? part[0] : f_.addBlock();
      f_.addEdge(block, next);
      if (part.size() > 1) search(next, meant, part, number);
    }
  }

  Function& f_;
  const Dominators& dominators_;
  const BlockId count_; // of the blocks that were there
  std::vector<llvm::SmallVector<BlockId, 2>> siblingPreds_;
  std::vector<BlockId> components_; // each known by its first block
};

} // namespace

void makeReducible(Function& function) {
  constexpr size_t kLeastIrreducible = 3; // the function's entry, and a cycle of two
  if (function.blocks.size() < kLeastIrreducible || Loops(function, Dominators(function)).isReducible()) return;
  sortBlocks(function);
  const Dominators dominators(function);
  Reducer(function, dominators).run();
  sortBlocks(function);
}

} // namespace burin
