// The block before a `break` is outside the natural loop, yet a wave operation in it must see only the lanes that leave
// in the same round, if it has the loop's token. Such a block is taken into the loop by a pretended edge to the header.
#include "spirv/shader/regions.h"

#include "passes/structurize.h"
#include "spirv/shader/target.h"

namespace burin::spirv::shader {
namespace {

bool isTokenOrUse(const Inst& inst) { return inst.op == Op::SpvToken || inst.op == Op::SpvConverge; }

/// Removes the tokens. A use outside its token's loop stays and ends its block; its operand is then the terminator of
/// the loop's header, which unlike the header's number outlasts sorting.
bool isolateOutsideUses(Function& function) {
  const Loops loops(function, Dominators(function));
  const BlockId count = function.blocks.size();
  std::vector<BlockId> headers(function.size(), kNoBlock); // of tokens
  bool found = false;
  for (BlockId block = 0; block < count; ++block) {
    const std::vector<Value> insts = std::exchange(function.blocks[block].insts, {});
    BlockId piece = block;
    for (const Value value : insts) {
      const Inst inst = function[value];
      // The loop of the token that it names.
      const BlockId outer = isTokenOrUse(inst) && inst.count ? headers[inst.in[0]] : kNoBlock;
      // Unrolling leaves tokens in no loop of their own. Of two loops around a token, the inner has the later header.
      if (inst.op == Op::SpvToken) {
        const BlockId own = loops.of(block);
        const bool isOwnInner = outer == kNoBlock || (own != kNoBlock && own > outer);
        headers[value] = isOwnInner ? own : outer;
      }
      if (!isTokenOrUse(inst)) function.blocks[piece].insts.push_back(value);
      if (loops.contains(outer, block)) continue;
      found = true;
      const BlockId rest = function.addBlock();
      moveSuccessors(function, piece, rest);
      function.addEdge(piece, rest);
      const Value anchor = function.blocks[outer].terminator();
      function.blocks[piece].insts.push_back(function.add(Op::SpvConverge, kVoid, {anchor}));
      function.blocks[piece].insts.push_back(function.add(Op::Br, kVoid));
      piece = rest;
    }
  }
  return found;
}

/// Takes the marks of isolateOutsideUses away, and gives each one's block and header.
std::vector<std::pair<BlockId, BlockId>> takeOutsideUses(Function& function) {
  std::vector<std::pair<BlockId, BlockId>> uses;
  const std::vector<BlockId> homes = function.locateValues();
  for (BlockId block = 0; block < function.blocks.size(); ++block) {
    std::erase_if(function.blocks[block].insts, [&](Value value) {
      if (function.op(value) == Op::SpvConverge) uses.emplace_back(block, homes[function[value].in[0]]);
      return function.op(value) == Op::SpvConverge;
    });
  }
  return uses;
}

} // namespace

Regions::Regions(Function& function) {
  makeReducible(function);
  std::vector<std::pair<BlockId, BlockId>> pretended;
  const bool hasOutsideUses = function.anyInstruction(isTokenOrUse) && isolateOutsideUses(function);
  if (hasOutsideUses) sortBlocks(function);
  giveLoopsPreheadersAndLatches(function);
  sortBlocks(function);
  if (hasOutsideUses) pretended = takeOutsideUses(function);

  const Dominators dominators(function);
  for (const auto& [use, header] : pretended) function.blocks[header].preds.push_back(use);
  loops_.emplace(function, dominators);
  for (const auto& [use, header] : pretended) function.blocks[header].preds.pop_back();

  const std::vector<BlockId> parents = regionParents(function, dominators, *loops_);
  nodes_.resize(parents.size());
  for (BlockId block = 1; block < nodes_.size(); ++block) {
    Node& node = nodes_[block];
    node.parent = parents[block];
    node.depth = nodes_[node.parent].depth + 1;
    node.isBareExit = function.blocks[block].succs.empty() && function.blocks[block].insts.size() == 1;
    nodes_[node.parent].children.push_back(block);
    if (loops_->isHeader(block)) findLatch(function, block);
  }
  for (BlockId block = nodes_.size(); block-- > 0;) summarize(function, block);
}

/// A continue block may branch only to the header and out of the loop.
void Regions::findLatch(const Function& function, BlockId header) {
  const BlockId latch = nodes_[header].latch = std::ranges::max(function.blocks[header].preds);
  const auto isAllowed = [&](BlockId succ) { return succ == header || !loops_->contains(header, succ); };
  const bool serves = loops_->of(latch) == header && function.op(function.blocks[latch].terminator()) != Op::Switch &&
                      std::ranges::all_of(function.blocks[latch].succs, isAllowed);
  nodes_[latch].continuesLoop |= serves;
  nodes_[header].continueTarget = serves ? latch : header;
}

/// Its children have been summarised.
void Regions::summarize(const Function& function, BlockId block) {
  Node& node = nodes_[block];
  const BlockId loop = loops_->of(block);
  for (const Value value : function.blocks[block].insts) node.hasWaveOperation |= isWaveOperation(function[value]);
  for (const BlockId succ : function.blocks[block].succs) {
    if (loop == kNoBlock && isBareExit(succ)) continue;
    uint32_t& nearest = loops_->contains(loop, succ) ? node.nearestInside : node.nearestOutside;
    const bool comesLast = isBareExit(succ) || continuesLoop(succ); // these follow no block of the body
    nearest = std::min(nearest, comesLast ? 0 : nodes_[succ].depth);
  }
  if (block == 0) return;
  Node& above = nodes_[node.parent];
  above.size += node.size;
  above.hasWaveOperation |= node.hasWaveOperation;
  // A header's parent is outside its loop, so what leaves that loop counts as staying in the parent's.
  above.nearestInside = std::min(above.nearestInside, loop == block ? node.nearestOutside : node.nearestInside);
  above.nearestOutside = std::min(above.nearestOutside, node.nearestOutside);
}

} // namespace burin::spirv::shader
