// Makes branches final. It drops those that skip too little to pay and those to the next block, leads the rest past
// empty blocks and jumps, and cuts the code into blocks that have branches only at their ends.
#include "amdgpu/convention.h"
#include "amdgpu/late/support.h"
#include "amdgpu/passes.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

/// Running this many instructions for no lane is about as fast as branching over them.
constexpr unsigned kMaxUnskipped = 12;

bool setsExec(const MachineInst& inst) { return inst.resultCount && inst.operands[0].isExec(); }

/// Scalar loads, lane reads, barriers and traps happen even with no lane active, and a uniform loop might never end.
bool isHarmlessWithoutLanes(const MachineInst& inst) {
  const OpcodeInfo& opcode = info(inst.opcode);
  const bool movesStack = inst.resultCount && inst.operands[0] == convention::kStackTop;
  if (inst.isCallOrReturn() || inst.flags & MachineInst::kOrdered || movesStack) return false;
  return (opcode.isScalarAlu() && inst.opcode != Opcode::s_barrier_signal) ||
         (opcode.isVectorAlu() && !opcode.has(OpcodeInfo::ScalarResult | OpcodeInfo::ReadsResult | OpcodeInfo::Matrix));
}

class BranchFinisher {
public:
  explicit BranchFinisher(std::vector<MachineBlock>& blocks)
      : blocks_(blocks), landings_(blocks.size() + 1, kNoBlock), nextCode_(landings_), isTarget_(blocks.size()) {}

  void run() {
    for (BlockId block = blocks_.size(); block-- > 0;) tidy(block);
    split();
  }

private:
  /// Where a branch from `from` ends up: past empty blocks and jumps. Later blocks are settled already.
  BlockId landing(const MachineInst& branch, BlockId from) const {
    return static_cast<BlockId>(branch.imm) > from ? landings_[branch.imm] : branch.imm;
  }

  /// Whether all from an instruction to the start of `target` may as well run with no lane active.
  bool isCheapToRun(BlockId block, size_t index, BlockId target) const {
    for (unsigned count = 0; block < target; block = nextCode_[block + 1], index = 0) {
      for (const MachineInst& inst : std::span(blocks_[block].insts).subspan(index))
        if (++count > kMaxUnskipped || !isHarmlessWithoutLanes(inst)) return false;
    }
    return true;
  }

  /// Whether exec is set anew, or the wave ends, before anything reads it.
  bool ignoresExec(BlockId block) const {
    if (block == kNoBlock) return false;
    const MachineInst& first = blocks_[block].insts[0];
    return first.opcode == Opcode::s_endpgm ||
           (setsExec(first) && std::ranges::none_of(first.sources(), &Operand::isExec));
  }

  void tidy(BlockId block) {
    std::vector<MachineInst>& insts = blocks_[block].insts;
    const BlockId next = landings_[block + 1];
    for (size_t i = insts.size(); i-- > 0;) {
      if (!insts[i].isBranch()) continue;
      if (insts[i].opcode == Opcode::s_cbranch_execz && isCheapToRun(block, i + 1, insts[i].imm))
        insts.erase(insts.begin() + i);
      else
        insts[i].imm = landing(insts[i], block);
    }
    const auto goesToNext = [&](const MachineInst& inst) {
      return inst.isBranch() && static_cast<BlockId>(inst.imm) == next;
    };
    while (!insts.empty() && goesToNext(insts.back())) insts.pop_back();
    // A conditional branch over a jump becomes the opposite branch, to the jump's target.
    if (insts.size() >= 2 && insts.back().opcode == Opcode::s_branch && goesToNext(insts.end()[-2])) {
      MachineInst& conditional = insts.end()[-2];
      conditional = {oppositeBranch(conditional.opcode), {}, {}, insts.back().imm};
      insts.pop_back();
    }
    if (!insts.empty() && setsExec(insts.back()) && ignoresExec(next)) insts.pop_back();
    for (const MachineInst& inst : insts)
      if (inst.isBranch()) isTarget_[inst.imm] = true;

    nextCode_[block] = insts.empty() ? nextCode_[block + 1] : block;
    const bool onlyJumpsAhead =
        insts.size() == 1 && insts[0].opcode == Opcode::s_branch && static_cast<BlockId>(insts[0].imm) > block;
    landings_[block] = insts.empty() ? next : onlyJumpsAhead ? insts[0].imm : block;
  }

  /// Starts a block at each target and after each branch, and nowhere else. Drops what cannot be reached.
  void split() {
    std::vector<MachineBlock> out(1);
    std::vector<BlockId> numbers(blocks_.size()); // in `out`
    bool isReached = true;
    for (BlockId block = 0; block < blocks_.size(); ++block) {
      if (isTarget_[block] && !out.back().insts.empty()) out.emplace_back();
      numbers[block] = out.size() - 1;
      isReached = isReached || isTarget_[block];
      for (const MachineInst& inst : blocks_[block].insts) {
        if (!isReached) break;
        if (!out.back().insts.empty() && out.back().insts.back().isBranch() && inst.opcode != Opcode::s_branch)
          out.emplace_back();
        if (out.back().insts.empty()) out.back().insts.reserve(blocks_[block].insts.size());
        out.back().insts.push_back(inst);
        isReached = inst.opcode != Opcode::s_branch;
      }
      blocks_[block] = {}; // its memory is still in the cache, and serves the next
    }
    for (MachineBlock& block : out)
      for (auto inst = block.insts.rbegin(); inst != block.insts.rend() && inst->isBranch(); ++inst)
        inst->imm = numbers[inst->imm];
    blocks_ = std::move(out);
  }

  std::vector<MachineBlock>& blocks_;
  std::vector<BlockId> landings_; // where the wave first does something, on entering each block
  std::vector<BlockId> nextCode_; // the first block from each on that is not empty
  std::vector<bool> isTarget_;
};

} // namespace

void finishBranches(Context&, Function&, MachineFunction& machine) {
  BranchFinisher(machine.blocks).run();
  machine.shapes = {};
}

} // namespace burin::amdgpu
