// The control-flow graph: order, dominators, loops, and small edits.
#pragma once

#include "ir/function.h"

#include <vector>

namespace burin {

/// Renumbers the blocks in reverse post-order and drops those that cannot be reached. Ends every pass that edits edges.
void sortBlocks(Function& function);

/// Renumbers the blocks as listed. Those left out go, with their edges and phi operands.
void reorderBlocks(Function& function, std::span<const BlockId> order);

/// Puts a new, empty block on the edge.
BlockId splitEdge(Function& function, BlockId from, BlockId to);

/// Routes the edges from `preds` to `block` through one new block, which takes over their phi operands.
BlockId gatherEdges(Function& function, BlockId block, std::span<const BlockId> preds);

/// Gives all of `from`'s outgoing edges to `to`, which has none.
void moveSuccessors(Function& function, BlockId from, BlockId to);

/// Takes the edge and its phi operands away. The caller mends the terminator.
void removeEdge(Function& function, BlockId from, BlockId to);

/// Takes away the predecessors, and their phi operands, that now jump to another block alone. Removing many edges to
/// one block so costs no more than removing one.
void dropFormerPreds(Function& function, BlockId block);

/// Which of its successors a CondBr or a Switch goes to for a constant selector.
unsigned takenPlace(const Function& function, Value terminator, Value selector);

/// The blocks must be sorted.
inline bool hasCycle(const Function& function) {
  for (BlockId block = 0; block < function.blocks.size(); ++block)
    for (const BlockId succ : function.blocks[block].succs)
      if (succ <= block) return true;
  return false;
}

/// For each block, whether it may run more than once in one run of the function.
std::vector<bool> blocksThatRepeat(const Function& function);

/// The dominator tree. The blocks must be sorted.
class Dominators {
public:
  explicit Dominators(std::span<const Block> blocks);
  explicit Dominators(const Function& function) : Dominators(function.blocks) {}
  /// From each block's parent, which must come before it.
  explicit Dominators(std::span<const BlockId> parents);

  /// kNoBlock for the entry.
  BlockId parent(BlockId block) const { return nodes_[block].parent; }
  bool dominates(BlockId above, BlockId below) const {
    // One comparison tests both ends of the subtree: for a block before it, the difference wraps.
    return nodes_[below].first - nodes_[above].first < nodes_[above].size;
  }

private:
  struct Node {
    BlockId parent = kNoBlock;
    uint32_t first = 0, size = 1; // its subtree, in pre-order
  };
  bool settleInOrder(std::span<const Block> blocks);
  void settleBySemidominators(std::span<const Block> blocks);
  void numberSubtrees();

  std::vector<Node> nodes_;
};

/// Natural loops, each known by its header. A cycle with several entries is no loop here.
class Loops {
public:
  Loops(const Function& function, const Dominators& dominators);

  /// The innermost loop that holds the block; kNoBlock if none.
  BlockId of(BlockId block) const { return innermost_[block]; }
  BlockId parent(BlockId header) const { return parents_[header]; }
  bool isHeader(BlockId block) const { return innermost_[block] == block; }
  unsigned depth(BlockId block) const { return of(block) == kNoBlock ? 0 : depths_[of(block)]; }
  /// Every block is in the loop kNoBlock.
  bool contains(BlockId header, BlockId block) const {
    return header == kNoBlock || (of(block) != kNoBlock && first_[of(block)] - first_[header] < sizes_[header]);
  }
  /// The outermost loop that holds `from` and not `to`; kNoBlock if none.
  BlockId outermostLeft(BlockId from, BlockId to) const;
  bool isReducible() const { return reducible_; }

private:
  std::vector<BlockId> innermost_, parents_;
  std::vector<BlockId> jumps_;                   // shortcuts to loops further out: see jumpsFurther in cfg.cpp
  std::vector<uint32_t> depths_, first_, sizes_; // the last two: each loop's subtree, in pre-order
  bool reducible_ = true;
};

} // namespace burin
