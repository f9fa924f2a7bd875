// A failed assertion calls printf and then traps. Under a mask, the other lanes' scalars would have to outlive that
// call, and be spilled everywhere for it. But a trap ends the wave, so those lanes may as well stop at the branch.
#include "amdgpu/lower/traps.h"

#include "ir/builder.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

bool holds(const Function& f, const Block& block, Op op) {
  return std::ranges::any_of(block.insts, [&](Value value) { return f.op(value) == op; });
}

/// For each block, whether a path leads from it to one that `matches`.
std::vector<bool> blocksBefore(const Function& f, auto matches) {
  std::vector<bool> reaches(f.blocks.size());
  std::vector<BlockId> work;
  for (BlockId block = 0; block < f.blocks.size(); ++block)
    if (matches(f.blocks[block])) work.push_back(block);
  while (!work.empty()) {
    const BlockId block = work.back();
    work.pop_back();
    if (reaches[block]) continue;
    reaches[block] = true;
    work.insert(work.end(), f.blocks[block].preds.begin(), f.blocks[block].preds.end());
  }
  return reaches;
}

} // namespace

void branchToTrapsTogether(Context& context, Function& f) {
  const auto traps = [&](const Block& block) { return block.succs.empty() && holds(f, block, Op::Trap); };
  if (std::ranges::none_of(f.blocks, traps)) return;
  const std::vector<bool> mayTrap = blocksBefore(f, traps);
  const std::vector<bool> mayCall =
      blocksBefore(f, [&](const Block& block) { return holds(f, block, Op::CallIndirect); });
  const std::vector<bool> mayEnd =
      blocksBefore(f, [&](const Block& block) { return block.succs.empty() && !traps(block); });

  for (BlockId block = 0; block < mayEnd.size(); ++block) {
    const Value branch = f.blocks[block].terminator();
    if (f.op(branch) != Op::CondBr || !mayEnd[block]) continue;
    const bool failsIfFalse = mayEnd[f.blocks[block].succs[0]];
    const BlockId doomed = f.blocks[block].succs[failsIfFalse ? 1 : 0];
    if (mayEnd[doomed] || !mayTrap[doomed] || !mayCall[doomed]) continue;

    f.blocks[block].insts.pop_back();
    Builder b(context.module, f, block);
    const Value fails = failsIfFalse ? b.withConstant(Op::Xor, f[branch].in[0], 1) : f[branch].in[0];
    const Value lanes = b.make(Op::AmdBallot, kI64, {fails});
    const Value condition = b.withConstant(failsIfFalse ? Op::Eq : Op::Ne, lanes, 0);
    f[branch].in[0] = condition;
    f.blocks[block].insts.push_back(branch);

    // The whole wave comes this way now, but only the lanes that failed go on to the trap.
    const BlockId gate = splitEdge(f, block, doomed), others = f.addBlock();
    f[f.blocks[gate].terminator()] = {Op::CondBr, 0, kVoid, 1, {fails}};
    f.addEdge(gate, others);
    f.blocks[others].insts.push_back(f.add(Op::Unreachable, kVoid));
  }
  sortBlocks(f);
}

} // namespace burin::amdgpu
