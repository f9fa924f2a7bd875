// Dominators and loops of random graphs, against their definitions.
#include "ir/cfg.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace burin {
namespace {

Function randomGraph(unsigned seed) {
  std::mt19937 random(seed);
  Function function;
  const unsigned count = 1 + random() % 40, backwardsPercent = random() % 30;
  function.blocks.resize(count);
  for (BlockId from = 0; from < count && count > 1; ++from) {
    for (unsigned edges = 1 + random() % 3; edges > 0; --edges) {
      const BlockId to = random() % 100 < backwardsPercent ? 1 + random() % (count - 1) : from + 1 + random() % 3;
      if (to < count && !std::ranges::count(function.blocks[from].succs, to)) function.addEdge(from, to);
    }
  }
  sortBlocks(function);
  return function;
}

/// The blocks that can be reached from `start` without entering `barred`.
std::vector<bool> reach(const Function& function, BlockId start, BlockId barred, bool backwards) {
  std::vector<bool> reached(function.blocks.size());
  for (std::vector<BlockId> work{start}; !work.empty();) {
    const BlockId block = work.back();
    work.pop_back();
    if (block == barred || reached[block]) continue;
    reached[block] = true;
    const auto& next = backwards ? function.blocks[block].preds : function.blocks[block].succs;
    work.insert(work.end(), next.begin(), next.end());
  }
  return reached;
}

TEST(Dominators, AreTheBlocksThatNoPathAvoids) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    const Function function = randomGraph(seed);
    const Dominators dominators(function);
    std::vector<BlockId> nearest(function.blocks.size(), kNoBlock);
    for (BlockId above = 0; above < function.blocks.size(); ++above) {
      const std::vector<bool> avoiding = reach(function, 0, above, false);
      for (BlockId below = 0; below < function.blocks.size(); ++below) {
        ASSERT_EQ(dominators.dominates(above, below), !avoiding[below]) << "seed " << seed;
        if (!avoiding[below] && above != below) nearest[below] = above;
      }
    }
    for (BlockId block = 0; block < function.blocks.size(); ++block)
      ASSERT_EQ(dominators.parent(block), nearest[block]) << "seed " << seed;
  }
}

TEST(Loops, HoldWhatReachesABackEdge) {
  unsigned irreducible = 0, nested = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    const Function function = randomGraph(seed);
    const Dominators dominators(function);
    const Loops loops(function, dominators);
    const size_t count = function.blocks.size();
    std::vector<BlockId> innermost(count, kNoBlock);
    std::vector<unsigned> depths(count);
    bool reducible = true;
    for (BlockId header = 0; header < count; ++header) {
      std::vector<bool> inside(count);
      for (const BlockId pred : function.blocks[header].preds) {
        reducible &= pred < header || dominators.dominates(header, pred);
        if (!dominators.dominates(header, pred)) continue;
        const std::vector<bool> body = reach(function, pred, header, true);
        for (BlockId block = 0; block < count; ++block) inside[block] = inside[block] || body[block] || block == header;
      }
      ASSERT_EQ(loops.isHeader(header), inside[header]) << "seed " << seed;
      if (!inside[header]) continue;
      ASSERT_EQ(loops.parent(header), innermost[header]) << "seed " << seed;
      for (BlockId block = 0; block < count; ++block) {
        ASSERT_EQ(loops.contains(header, block), inside[block]) << "seed " << seed;
        if (inside[block]) innermost[block] = header, ++depths[block];
      }
    }
    for (BlockId block = 0; block < count; ++block) {
      ASSERT_EQ(loops.of(block), innermost[block]) << "seed " << seed;
      ASSERT_EQ(loops.depth(block), depths[block]) << "seed " << seed;
      for (BlockId to = 0; to < count; ++to) {
        BlockId left = kNoBlock;
        for (BlockId loop = loops.of(block); !loops.contains(loop, to); loop = loops.parent(loop)) left = loop;
        ASSERT_EQ(loops.outermostLeft(block, to), left) << "seed " << seed;
      }
    }
    ASSERT_EQ(loops.isReducible(), reducible) << "seed " << seed;
    irreducible += !reducible;
    nested += std::ranges::max(depths) > 1;
  }
  EXPECT_GT(irreducible, 20U);
  EXPECT_GT(nested, 20U);
}

} // namespace
} // namespace burin
