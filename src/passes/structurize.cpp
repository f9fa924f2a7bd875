// Lays a function out as nested regions.
// The order is that of Ramsey, "Beyond Relooper" (2022): a walk of the region tree, children in reverse post-order.
#include "passes/structurize.h"

#include <algorithm>

namespace burin {
namespace {

/// Makes one block that returns. `unreachable` ends the function too, for the lanes that get there.
void unifyExits(Function& function) {
  const BlockId exit = function.addBlock();
  llvm::SmallVector<Value, 4> results;
  for (BlockId block = 0; block < exit; ++block) {
    if (!function.blocks[block].succs.empty()) continue;
    const Value end = function.blocks[block].terminator();
    if (!function.result.isVoid())
      results.push_back(function[end].count ? function[end].in[0] : function.undef(function.result));
    function[end] = {.op = Op::Br};
    function.addEdge(block, exit);
  }
  std::vector<Value>& insts = function.blocks[exit].insts;
  if (!results.empty()) insts.push_back(function.add(Op::Phi, function.result, results));
  insts.push_back(function.add(Op::Ret, kVoid, insts)); // its operand is the phi, if there is one
}

/// Whether the block gives a phi of its successor what it has just loaded.
bool endsInLoad(const Function& function, BlockId arm) {
  constexpr size_t kMaxPreds = 8;
  const Block& block = function.blocks[arm];
  if (block.succs.size() != 1 || function.blocks[block.succs[0]].preds.size() > kMaxPreds) return false;
  const unsigned edge = function.blocks[block.succs[0]].predIndex(arm);
  return std::ranges::any_of(function.phis(block.succs[0]), [&](Value phi) {
    Value value = function.operand(phi, edge);
    if (function.op(value) == Op::Bitcast) value = function.operand(value, 0);
    if (function.op(value) == Op::Extract) value = function.operand(value, 0);
    return is(function.op(value), trait::Reads);
  });
}

std::vector<BlockId> regionOrder(const Function& function) {
  const Dominators dominators(function);
  const std::vector<BlockId> parents = regionParents(function, dominators, Loops(function, dominators));
  const BlockId count = parents.size();
  // For each block: how many its region has, its place in the order, and how many of its region have theirs.
  std::vector<uint32_t> sizes(count, 1), places(count), filled(count, 1);
  for (BlockId block = count; block-- > 1;) sizes[parents[block]] += sizes[block];
  std::vector<BlockId> order(count);
  const auto place = [&](BlockId block) {
    if (places[block]) return;
    places[block] = places[parents[block]] + filled[parents[block]];
    filled[parents[block]] += sizes[block];
    order[places[block]] = block;
  };
  const auto isArmOf = [&](BlockId parent, BlockId arm) {
    return parents[arm] == parent && function.blocks[arm].preds.size() == 1;
  };
  for (BlockId block = 0; block < count; ++block) {
    if (block) place(block);
    // The shorter arm of a branch goes first. Lanes that return early have then done so before the others reach a
    // barrier, which real programs count on. Of two alike, one that ends in a load goes last, or the other would have
    // to wait for it before it could write the same register.
    const auto& succs = function.blocks[block].succs;
    const auto rankOf = [&](BlockId arm) { return std::pair(sizes[arm], endsInLoad(function, arm)); };
    if (succs.size() == 2 && isArmOf(block, succs[0]) && isArmOf(block, succs[1]))
      place(rankOf(succs[1]) < rankOf(succs[0]) ? succs[1] : succs[0]);
  }
  // The exit goes last. Only a loop that never ends can have been placed after it.
  std::ranges::stable_partition(order, [&](BlockId block) { return !function.blocks[block].succs.empty(); });
  return order;
}

} // namespace

// In a reducible graph in reverse post-order, the back edges are those that do not go forward.
void giveLoopsPreheadersAndLatches(Function& function) {
  const Loops loops(function, Dominators(function));
  std::vector<BlockId> outside, inside;
  const BlockId count = function.blocks.size();
  for (BlockId header = 0; header < count; ++header) {
    if (!loops.isHeader(header)) continue;
    outside.clear();
    inside.clear();
    for (const BlockId pred : function.blocks[header].preds) (pred < header ? outside : inside).push_back(pred);
    if (outside.size() > 1 || function.blocks[outside[0]].succs.size() > 1) gatherEdges(function, header, outside);
    if (inside.size() > 1 || loops.of(inside[0]) != header) gatherEdges(function, header, inside);
  }
}

std::vector<BlockId> regionParents(const Function& function, const Dominators& dominators, const Loops& loops) {
  std::vector<BlockId> parents(function.blocks.size(), kNoBlock);
  for (BlockId block = 1; block < parents.size(); ++block) {
    BlockId parent = dominators.parent(block);
    while (!loops.contains(loops.of(parent), block)) parent = dominators.parent(loops.outermostLeft(parent, block));
    parents[block] = parent;
  }
  return parents;
}

void structurize(Context&, Function& function) {
  makeReducible(function);
  giveLoopsPreheadersAndLatches(function);
  unifyExits(function);
  sortBlocks(function);
  reorderBlocks(function, regionOrder(function));
}

} // namespace burin
