// The tree of regions that structured control flow is laid out by: that of passes/structurize.h, with each loop grown
// to hold the operations that its convergence token controls.
#pragma once

#include "ir/cfg.h"

namespace burin::spirv::shader {

class Regions {
public:
  /// Makes the graph reducible, gives each loop a preheader and one latch, and removes the tokens.
  explicit Regions(Function& function);

  const Loops& loops() const { return *loops_; }
  BlockId parent(BlockId block) const { return nodes_[block].parent; }
  /// In an order in which all edges among their regions go forward.
  std::span<const BlockId> children(BlockId block) const { return nodes_[block].children; }
  /// The blocks in its region.
  uint32_t size(BlockId block) const { return nodes_[block].size; }
  bool hasWaveOperation(BlockId block) const { return nodes_[block].hasWaveOperation; }
  /// Whether the region may be left for a later block of its own loop, rather than by a break or a return.
  bool rejoins(BlockId block) const { return nodes_[block].nearestInside <= nodes_[block].depth; }
  /// The block does nothing but return, or is never reached.
  bool isBareExit(BlockId block) const { return nodes_[block].isBareExit; }
  /// The latch if it can be the loop's continue block, and otherwise the header.
  BlockId continueTarget(BlockId header) const { return nodes_[header].continueTarget; }
  BlockId latch(BlockId header) const { return nodes_[header].latch; }
  /// Whether the block is the continue block of its loop.
  bool continuesLoop(BlockId block) const { return nodes_[block].continuesLoop; }

private:
  struct Node {
    BlockId parent = kNoBlock, latch = kNoBlock, continueTarget = kNoBlock;
    llvm::SmallVector<BlockId, 2> children;
    uint32_t depth = 0, size = 1;
    /// The least depth in the tree that the region's edges lead to: within its loop, and outside.
    uint32_t nearestInside = ~0U, nearestOutside = ~0U;
    bool hasWaveOperation = false, isBareExit = false, continuesLoop = false;
  };

  void findLatch(const Function& function, BlockId header);
  void summarize(const Function& function, BlockId block);

  std::optional<Loops> loops_;
  std::vector<Node> nodes_;
};

} // namespace burin::spirv::shader
