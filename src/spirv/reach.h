// Which nodes of a graph reach which others.
#pragma once

#include <llvm/ADT/SmallVector.h>

#include <cstdint>
#include <span>
#include <vector>

namespace burin::spirv {

using NodeList = llvm::SmallVector<uint32_t, 2>;

/// For each of `sources`, the places in `targets` of those that it reaches, in order. `edges` has each node's
/// successors. One walk serves 64 nodes of the shorter list, so the cost is linear unless both are long.
std::vector<NodeList> findReached(std::span<const NodeList> edges, std::span<const uint32_t> sources,
                                  std::span<const uint32_t> targets);

} // namespace burin::spirv
