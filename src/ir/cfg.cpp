#include "ir/cfg.h"

#include <algorithm>
#include <numeric>

namespace burin {
namespace {

/// Keeps the predecessors, and with them the phi operands, that `keep` accepts.
template <class Keep>
void filterPreds(Function& function, BlockId block, Keep keep) {
  auto& preds = function.blocks[block].preds;
  if (std::ranges::all_of(preds, keep)) return;
  llvm::SmallVector<Value, 8> kept;
  for (const Value phi : function.phis(block)) {
    kept.clear();
    for (unsigned i = 0; i < preds.size(); ++i)
      if (keep(preds[i])) kept.push_back(function.operand(phi, i));
    function.setOperands(phi, kept);
  }
  preds.erase(std::remove_if(preds.begin(), preds.end(), std::not_fn(keep)), preds.end());
}

/// Skew-binary jump pointers (Myers, 1983) reach any ancestor in a tree in a logarithmic number of steps. Where the
/// parent's jump and the one after it are equally long, a node jumps to the end of both; otherwise only to its parent.
/// Takes the depths of the parent and of where those two jumps end.
bool jumpsFurther(uint32_t parent, uint32_t afterOne, uint32_t afterTwo) {
  return parent - afterOne == afterOne - afterTwo;
}

} // namespace

void sortBlocks(Function& function) {
  std::vector<BlockId> order;
  std::vector<bool> seen(function.blocks.size());
  std::vector<std::pair<BlockId, unsigned>> stack; // with how many successors each has left to visit
  const auto visit = [&](BlockId block) {
    seen[block] = true;
    stack.emplace_back(block, function.blocks[block].succs.size());
  };
  visit(0);
  while (!stack.empty()) {
    auto& [block, left] = stack.back();
    if (left == 0) {
      order.push_back(block);
      stack.pop_back();
    } else if (const BlockId succ = function.blocks[block].succs[--left]; !seen[succ]) {
      visit(succ); // last successor first, so that the first ends up next
    }
  }
  std::ranges::reverse(order);
  reorderBlocks(function, order);
}

void reorderBlocks(Function& function, std::span<const BlockId> order) {
  if (order.size() == function.blocks.size() && std::ranges::is_sorted(order)) return;
  std::vector<BlockId> place(function.blocks.size(), kNoBlock);
  for (BlockId i = 0; i < order.size(); ++i) place[order[i]] = i;
  std::vector<Block> blocks;
  blocks.reserve(order.size());
  for (const BlockId old : order) {
    filterPreds(function, old, [&](BlockId pred) { return place[pred] != kNoBlock; });
    Block& block = blocks.emplace_back(std::move(function.blocks[old]));
    for (BlockId& pred : block.preds) pred = place[pred];
    for (BlockId& succ : block.succs) succ = place[succ];
  }
  function.blocks = std::move(blocks);
}

BlockId splitEdge(Function& function, BlockId from, BlockId to) {
  const BlockId middle = function.addBlock();
  function.blocks[middle] = {{function.add(Op::Br, kVoid)}, {from}, {to}};
  *std::ranges::find(function.blocks[from].succs, to) = middle;
  *std::ranges::find(function.blocks[to].preds, from) = middle;
  return middle;
}

BlockId gatherEdges(Function& function, BlockId block, std::span<const BlockId> preds) {
  std::vector<BlockId> moved(preds.begin(), preds.end());
  std::ranges::sort(moved);
  const auto stays = [&](BlockId pred) { return !std::ranges::binary_search(moved, pred); };
  const BlockId gather = function.addBlock();
  Block& from = function.blocks[gather];
  Block& to = function.blocks[block];

  llvm::SmallVector<Value, 8> taken, kept;
  for (const Value phi : function.phis(block)) {
    taken.clear();
    kept.clear();
    for (unsigned i = 0; i < to.preds.size(); ++i)
      (stays(to.preds[i]) ? kept : taken).push_back(function.operand(phi, i));
    const bool needsPhi = std::ranges::count(taken, taken[0]) != std::ssize(taken);
    if (needsPhi) from.insts.push_back(function.add(Op::Phi, function.type(phi), taken));
    kept.push_back(needsPhi ? from.insts.back() : taken[0]);
    function.setOperands(phi, kept);
  }
  for (const BlockId pred : to.preds) {
    if (stays(pred)) continue;
    from.preds.push_back(pred);
    *std::ranges::find(function.blocks[pred].succs, block) = gather;
  }
  to.preds.erase(std::remove_if(to.preds.begin(), to.preds.end(), std::not_fn(stays)), to.preds.end());
  from.insts.push_back(function.add(Op::Br, kVoid));
  function.addEdge(gather, block);
  return gather;
}

void moveSuccessors(Function& function, BlockId from, BlockId to) {
  function.blocks[to].succs.swap(function.blocks[from].succs);
  for (const BlockId succ : function.blocks[to].succs) *std::ranges::find(function.blocks[succ].preds, from) = to;
}

void removeEdge(Function& function, BlockId from, BlockId to) {
  auto& succs = function.blocks[from].succs;
  succs.erase(std::ranges::find(succs, to));
  filterPreds(function, to, [&](BlockId pred) { return pred != from; });
}

void dropFormerPreds(Function& function, BlockId block) {
  filterPreds(function, block, [&](BlockId pred) {
    const auto& succs = function.blocks[pred].succs;
    return succs.size() != 1 || succs[0] == block;
  });
}

unsigned takenPlace(const Function& function, Value terminator, Value selector) {
  if (function.op(terminator) == Op::CondBr) return function[selector].imm ? 0 : 1;
  const Values operands = function.operands(terminator);
  for (size_t index = 1; index < operands.size(); index += 2)
    if (operands[index] == selector) return function[operands[index + 1]].imm;
  return 0;
}

std::vector<bool> blocksThatRepeat(const Function& function) {
  std::vector<bool> repeats(function.blocks.size());
  if (!hasCycle(function)) return repeats;
  const Loops loops(function, Dominators(function));
  for (BlockId block = 1; block < repeats.size(); ++block)
    repeats[block] = !loops.isReducible() || loops.of(block) != kNoBlock;
  return repeats;
}

/// One pass of Cooper, Harvey and Kennedy's iteration, which settles a reducible graph; false for another. Jump
/// pointers make each common ancestor cost a logarithm, not the depth of the tree.
bool Dominators::settleInOrder(std::span<const Block> blocks) {
  const BlockId count = nodes_.size();
  struct Link {
    BlockId jump = 0;
    uint32_t depth = 0;
  };
  std::vector<Link> links(count);
  // The nearest common ancestor. Ancestors have lower numbers, so the higher block climbs, and jumps where that cannot
  // pass the answer.
  const auto common = [&](BlockId a, BlockId b) {
    while (a != b) {
      if (a < b) std::swap(a, b);
      const BlockId jump = links[a].jump;
      if (jump >= b)
        a = jump;
      else if (links[a].depth == links[b].depth && jump != links[b].jump)
        a = jump, b = links[b].jump;
      else
        a = nodes_[a].parent;
    }
    return a;
  };

  for (BlockId block = 1; block < count; ++block) {
    BlockId& parent = nodes_[block].parent;
    for (const BlockId pred : blocks[block].preds)
      if (pred < block) parent = parent == kNoBlock ? pred : common(parent, pred);
    const Link up = links[parent], further = links[up.jump];
    const bool isFar = jumpsFurther(up.depth, further.depth, links[further.jump].depth);
    links[block] = {isFar ? further.jump : parent, up.depth + 1};
  }
  // The graph is reducible if each back edge goes to a block that dominates its source.
  for (BlockId block = 1; block < count; ++block)
    for (const BlockId pred : blocks[block].preds)
      if (pred > block && common(block, pred) != block) return false;
  return true;
}

/// Lengauer and Tarjan (1979), the simple version. Vertices go by their number in a depth-first search.
void Dominators::settleBySemidominators(std::span<const Block> blocks) {
  constexpr uint32_t kNone = ~0U;
  struct Vertex {
    BlockId block;
    uint32_t parent, semi;     // in the search; its semidominator
    uint32_t best;             // the vertex with the least semidominator on the path up to `ancestor`
    uint32_t ancestor = kNone; // in the forest of the vertices that are done
    uint32_t dominator = 0;
    uint32_t firstWaiting = kNone, nextWaiting = kNone; // a list of those whose semidominator this is
  };
  std::vector<Vertex> vertices;
  std::vector<uint32_t> numbers(nodes_.size(), kNone), path;
  for (std::vector<std::pair<BlockId, uint32_t>> stack{{0, 0}}; !stack.empty();) {
    const auto [block, parent] = stack.back();
    stack.pop_back();
    if (numbers[block] != kNone) continue;
    const uint32_t number = numbers[block] = vertices.size();
    vertices.push_back({block, parent, number, number});
    for (const BlockId succ : blocks[block].succs) stack.emplace_back(succ, number);
  }
  // The paper's EVAL, which compresses the path.
  const auto leastAbove = [&](uint32_t start) {
    for (uint32_t at = start; vertices[at].ancestor != kNone; at = vertices[at].ancestor) path.push_back(at);
    for (; path.size() > 1; path.pop_back()) {
      const Vertex& upper = vertices[path.back()];
      Vertex& lower = vertices[path.end()[-2]];
      if (vertices[upper.best].semi < vertices[lower.best].semi) lower.best = upper.best;
      lower.ancestor = upper.ancestor;
    }
    path.clear();
    return vertices[start].best;
  };
  for (uint32_t number = vertices.size(); number-- > 1;) {
    Vertex& vertex = vertices[number];
    for (const BlockId pred : blocks[vertex.block].preds)
      vertex.semi = std::min(vertex.semi, vertices[leastAbove(numbers[pred])].semi);
    vertex.nextWaiting = std::exchange(vertices[vertex.semi].firstWaiting, number);
    vertex.ancestor = vertex.parent;
    for (uint32_t& at = vertices[vertex.parent].firstWaiting; at != kNone; at = vertices[at].nextWaiting) {
      const uint32_t least = leastAbove(at);
      vertices[at].dominator = vertices[least].semi < vertices[at].semi ? least : vertex.parent;
    }
  }
  for (Vertex& vertex : std::span(vertices).subspan(1)) {
    if (vertex.dominator != vertex.semi) vertex.dominator = vertices[vertex.dominator].dominator;
    nodes_[vertex.block].parent = vertices[vertex.dominator].block;
  }
}

Dominators::Dominators(std::span<const Block> blocks) : nodes_(blocks.size()) {
  if (!settleInOrder(blocks)) settleBySemidominators(blocks);
  numberSubtrees();
}

Dominators::Dominators(std::span<const BlockId> parents) {
  for (const BlockId parent : parents) nodes_.push_back({parent});
  numberSubtrees();
}

void Dominators::numberSubtrees() {
  const BlockId count = nodes_.size();
  for (BlockId block = count; block-- > 1;) nodes_[nodes_[block].parent].size += nodes_[block].size;
  std::vector<uint32_t> next(count, 1); // where in each block's subtree its next child starts
  for (BlockId block = 1; block < count; ++block) {
    Node& node = nodes_[block];
    node.first = nodes_[node.parent].first + next[node.parent];
    next[node.parent] += node.size;
  }
}

// Tarjan's method: inner loops first, each collapsed into its header by union-find.
Loops::Loops(const Function& function, const Dominators& dominators)
    : innermost_(function.blocks.size(), kNoBlock), parents_(innermost_), jumps_(innermost_),
      depths_(innermost_.size()), first_(depths_), sizes_(innermost_.size(), 1) {
  const BlockId count = innermost_.size();
  std::vector<BlockId> leader(count), work;
  std::iota(leader.begin(), leader.end(), 0);
  const auto find = [&](BlockId block) {
    while (leader[block] != block) block = leader[block] = leader[leader[block]];
    return block;
  };
  for (BlockId header = count; header-- > 0;) {
    for (const BlockId pred : function.blocks[header].preds) {
      if (pred < header) continue;
      if (dominators.dominates(header, pred))
        work.push_back(pred);
      else
        reducible_ = false;
    }
    if (!work.empty()) innermost_[header] = header;
    while (!work.empty()) {
      const BlockId block = find(work.back());
      work.pop_back();
      if (block == header) continue;
      leader[block] = header;
      if (isHeader(block)) { // it stands for a whole inner loop
        sizes_[header] += sizes_[block];
        parents_[block] = header;
      } else {
        innermost_[block] = header;
      }
      work.insert(work.end(), function.blocks[block].preds.begin(), function.blocks[block].preds.end());
    }
  }

  // Numbers the tree of loops in pre-order, for `contains`.
  std::vector<uint32_t> next(count, 1);
  uint32_t nextOutermost = 0;
  for (BlockId header = 0; header < count; ++header) {
    if (!isHeader(header)) continue;
    const BlockId outer = parents_[header];
    if (outer == kNoBlock) {
      first_[header] = nextOutermost;
      nextOutermost += sizes_[header];
      depths_[header] = 1;
      jumps_[header] = header;
      continue;
    }
    first_[header] = first_[outer] + next[outer];
    next[outer] += sizes_[header];
    depths_[header] = depths_[outer] + 1;
    const BlockId up = jumps_[outer];
    jumps_[header] = jumpsFurther(depths_[outer], depths_[up], depths_[jumps_[up]]) ? jumps_[up] : outer;
  }
}

BlockId Loops::outermostLeft(BlockId from, BlockId to) const {
  BlockId loop = of(from);
  if (contains(loop, to)) return kNoBlock;
  while (!contains(parents_[loop], to)) loop = contains(jumps_[loop], to) ? parents_[loop] : jumps_[loop];
  return loop;
}

} // namespace burin
