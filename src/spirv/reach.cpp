#include "spirv/reach.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace burin::spirv {
namespace {

/// Appends what the root reaches and `isListed` does not yet have, each node after its successors.
void listInPostOrder(std::span<const NodeList> edges, uint32_t root, std::vector<uint8_t>& isListed,
                     std::vector<uint32_t>& order) {
  llvm::SmallVector<std::pair<uint32_t, uint32_t>, 16> path; // a node, and its next edge
  if (!std::exchange(isListed[root], true)) path.emplace_back(root, 0);
  while (!path.empty()) {
    auto& [node, edge] = path.back();
    if (edge == edges[node].size())
      order.push_back(path.pop_back_val().first);
    else if (const uint32_t next = edges[node][edge++]; !std::exchange(isListed[next], true))
      path.emplace_back(next, 0);
  }
}

/// Tells the places in their lists of each source and each target that it reaches.
void walk(std::span<const NodeList> edges, std::span<const uint32_t> sources, std::span<const uint32_t> targets,
          llvm::function_ref<void(uint32_t source, uint32_t target)> found) {
  constexpr uint32_t kBatch = 64, kNoTarget = ~0U;
  std::vector<uint32_t> places(edges.size(), kNoTarget), queue;
  for (uint32_t place = 0; place < targets.size(); ++place) places[targets[place]] = place;
  std::vector<uint64_t> reachedBy(edges.size()); // a bit for each source of the batch
  std::vector<uint8_t> isQueued(edges.size());
  for (uint32_t first = 0; first < sources.size(); first += kBatch) {
    queue.clear();
    for (uint32_t bit = 0; bit < kBatch && first + bit < sources.size(); ++bit) {
      reachedBy[sources[first + bit]] |= uint64_t{1} << bit;
      listInPostOrder(edges, sources[first + bit], isQueued, queue);
    }
    std::ranges::reverse(queue); // so that only a cycle queues a node again
    for (size_t turn = 0; turn < queue.size(); ++turn) {
      const uint32_t node = queue[turn];
      isQueued[node] = false;
      for (const uint32_t next : edges[node]) {
        const uint64_t added = reachedBy[node] & ~reachedBy[next];
        if (!added) continue;
        reachedBy[next] |= added;
        if (!std::exchange(isQueued[next], true)) queue.push_back(next);
      }
    }
    for (const uint32_t node : queue) {
      uint64_t bits = std::exchange(reachedBy[node], 0); // cleared for the next batch, and so told only once
      if (places[node] == kNoTarget) continue;
      for (; bits; bits &= bits - 1) found(first + std::countr_zero(bits), places[node]);
    }
  }
}

} // namespace

std::vector<NodeList> findReached(std::span<const NodeList> edges, std::span<const uint32_t> sources,
                                  std::span<const uint32_t> targets) {
  std::vector<NodeList> reached(sources.size());
  if (sources.size() <= targets.size()) {
    walk(edges, sources, targets, [&](uint32_t source, uint32_t target) { reached[source].push_back(target); });
  } else {
    std::vector<NodeList> reversed(edges.size());
    for (uint32_t node = 0; node < edges.size(); ++node)
      for (const uint32_t next : edges[node]) reversed[next].push_back(node);
    // NOLINTNEXTLINE(readability-suspicious-call-argument): the walk goes backwards.
    walk(reversed, targets, sources, [&](uint32_t target, uint32_t source) { reached[source].push_back(target); });
  }
  for (NodeList& list : reached) std::ranges::sort(list);
  return reached;
}

} // namespace burin::spirv
