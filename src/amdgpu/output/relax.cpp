// Distances are measured as if every branch grew, so one round suffices.
#include "amdgpu/output/relax.h"

#include "amdgpu/constants.h"
#include "amdgpu/late/support.h"
#include "amdgpu/output/encode.h"
#include "amdgpu/registers/spill.h"

#include <llvm/Support/MathExtras.h>

namespace burin::amdgpu {
namespace {

using enum Opcode;

/// The most that one branch becomes: a branch around it, and the longer kind of jump.
constexpr unsigned kMaxJumpWords = 14;
/// A block may end in a conditional branch and an s_branch.
constexpr unsigned kMostExits = 2;

/// Where the blocks would start if every branch grew.
std::vector<int64_t> latestStarts(const MachineFunction& code, std::span<const uint32_t> starts) {
  std::vector<int64_t> latest(starts.begin(), starts.end());
  int64_t growth = 0;
  for (BlockId block = 0; block < code.blocks.size(); ++block) {
    const std::vector<MachineInst>& insts = code.blocks[block].insts;
    growth += (insts.size() - firstBranch(insts)) * (kMaxJumpWords - 1);
    latest[block + 1] += growth;
  }
  return latest;
}

bool sccCrossesBlocks(const MachineFunction& code) {
  for (const MachineBlock& block : code.blocks) {
    for (const MachineInst& inst : block.insts) {
      if (info(inst.opcode).has(OpcodeInfo::ReadsScc)) return true;
      if (info(inst.opcode).has(OpcodeInfo::WritesScc)) break;
    }
  }
  return false;
}

/// The steps of p_symbol, and a jump to their sum. The one literal is the distance, to be filled in.
/// The sum overwrites SCC. To keep it, SCC is added in as a carry, and then taken back out of the lowest bit.
MachineBlock jumpBlock(const Subtarget& target, Operand pair, bool backward, bool keepsScc) {
  const Chip& chip = *target.chip;
  const Operand low = pair.part(0), zero = inlineInteger(0);
  MachineBlock jump;
  for (const MachineInst& step : symbolSteps(chip, pair)) jump.insts.push_back(step);
  // Code on the other side of a call may have read the pair as a lane mask.
  if (target.waveSize == 64 && chip.has(Chip::kHalfWaveForwarding))
    jump.insts.insert(jump.insts.begin() + 1, {s_waitcnt_depctr, {}, {}, kWaitForScalarResults});
  if (keepsScc) std::ranges::find(jump.insts, s_add_u32, &MachineInst::opcode)->opcode = s_addc_u32;
  jump.insts.back().source(1) = inlineInteger(backward ? -1 : 0); // the distance's high half
  if (keepsScc) {
    jump.insts.push_back({s_bitcmp1_b32, {}, {low, zero}});
    jump.insts.push_back({s_bitset0_b32, {low}, {zero}});
  }
  if (chip.has(Chip::kScalarReuse))
    jump.insts.push_back({s_waitcnt_depctr, {}, {}, kWaitForScalarResults & kWaitForMaskResults}); // for both
  jump.insts.push_back({s_setpc_b64, {}, {pair}});
  return jump;
}

/// The first step with two sources adds it.
Operand& distanceIn(MachineBlock& jump) {
  return std::ranges::find_if(jump.insts, [](const MachineInst& inst) { return inst.sourceCount == 2; })->source(1);
}

} // namespace

void relaxBranches(MachineFunction& code, std::span<const uint32_t> starts) {
  const std::vector<int64_t> bounds = latestStarts(code, starts);
  const bool keepsScc = sccCrossesBlocks(code);
  const unsigned firstUnused = llvm::alignTo(code.resources.sgprCount, 2);
  const Operand pair = Operand::ofRegister(std::min(firstUnused, spareSgpr(*code.target->chip)), 2);
  code.resources.sgprCount = std::max(code.resources.sgprCount, pair.id + 2);

  struct Reference {
    BlockId block, target; // in the new and the old numbering
  };
  std::vector<Reference> branches, jumps;
  std::vector<MachineBlock> blocks;
  std::vector<BlockId> renumbered;
  std::vector<int64_t> newStarts{0}; // in words
  const auto append = [&](MachineBlock block, int64_t words) {
    blocks.push_back(std::move(block));
    newStarts.push_back(newStarts.back() + words);
  };
  for (BlockId old = 0; old < code.blocks.size(); ++old) {
    renumbered.push_back(blocks.size());
    std::vector<MachineInst>& insts = code.blocks[old].insts;
    const llvm::SmallVector<MachineInst, kMostExits> exits(insts.begin() + firstBranch(insts), insts.end());
    insts.resize(firstBranch(insts));
    append(std::move(code.blocks[old]), starts[old + 1] - starts[old] - exits.size());
    for (const MachineInst& exit : exits) { // each gets a block
      const auto target = static_cast<BlockId>(exit.imm), here = static_cast<BlockId>(blocks.size());
      const bool isInReach = std::abs(bounds[target] - bounds[old + 1]) + kMostExits * kMaxJumpWords <= INT16_MAX;
      if (isInReach) {
        branches.push_back({here, target});
        append({{exit}}, 1);
        continue;
      }
      const auto pastJump = static_cast<int32_t>(here + 2);
      if (exit.opcode != s_branch) append({{{oppositeBranch(exit.opcode), {}, {}, pastJump}}}, 1);
      jumps.push_back({static_cast<BlockId>(blocks.size()), target});
      MachineBlock jump = jumpBlock(*code.target, pair, /*backward=*/target <= old, keepsScc);
      const unsigned words = encodedWords(jump.insts, *code.target->chip);
      append(std::move(jump), words);
    }
  }
  blocks.emplace_back(); // for a last branch around a jump
  code.blocks = std::move(blocks);

  for (const auto& [block, target] : branches) code.blocks[block].insts[0].imm = renumbered[target];
  for (const auto& [block, target] : jumps)
    distanceIn(code.blocks[block]).id = 4 * (newStarts[renumbered[target]] - newStarts[block]) - kGetPcBytes;
}

} // namespace burin::amdgpu
