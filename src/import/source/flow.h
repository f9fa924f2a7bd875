// The control flow of a body, and the rules of LLVM's IR that depend on it: phis and dominance.
#pragma once

#include "import/source/body.h"

namespace burin::source {

struct Flow {
  /// The blocks that can be reached, in reverse post-order. Their places here are burin's BlockIds.
  std::vector<uint32_t> order;
  /// For each block of the body; kNoBlock if it cannot be reached.
  std::vector<BlockId> ids;
  /// By BlockId, with their edges and no instructions.
  std::vector<Block> blocks;
};

/// Every block and local of the body must be defined.
void checkFlow(Body& body, Flow& flow);

} // namespace burin::source
