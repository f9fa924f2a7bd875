#include "amdgpu/late/early_needs.h"

#include "amdgpu/late/support.h"

namespace burin::amdgpu {
namespace {

/// The longest loop that is looked at, in blocks.
constexpr BlockId kMaxLoop = 4;
/// How many instructions after a branch count as straight after it.
constexpr size_t kFirstFew = 3;

bool loadsVectors(const MachineInst& inst) { return info(inst.opcode).isVectorMemory() && inst.resultCount; }

/// A loop needs all that it reads before it starts, if it reads nothing that it loads itself.
void addNeedsOfLoop(std::span<const MachineBlock> loop, EarlyNeeds& needs) {
  RegisterBits loaded, read;
  const auto note = [](std::span<const Operand> operands, RegisterBits& set) {
    for (const Operand& operand : operands)
      if (operand.isVector()) addRegisters(set, operand);
  };
  for (const MachineBlock& block : loop) {
    for (const MachineInst& inst : block.insts) {
      if (loadsVectors(inst)) note(inst.results(), loaded);
      note(inst.sources(), read);
    }
  }
  if ((loaded & read).any()) return;
  for (unsigned number = reg::kVgpr0; number < kRegisterCount; ++number)
    if (read[number]) needs.push_back(Operand::ofRegister(number));
}

/// An arm of a branch needs what it reads at once, before it can have started any load.
void addNeedsOfArm(std::span<const MachineInst> insts, EarlyNeeds& needs) {
  for (const MachineInst& inst : insts.first(std::min(insts.size(), kFirstFew))) {
    for (const Operand& source : inst.sources())
      if (source.isVector()) needs.push_back(source);
    if (info(inst.opcode).isMemory()) return;
  }
}

} // namespace

std::vector<EarlyNeeds> findEarlyNeeds(const MachineFunction& code) {
  const std::span<const MachineBlock> blocks = code.blocks;
  std::vector<EarlyNeeds> needs(blocks.size());
  if (blocks.size() == 1) return needs;
  std::vector<uint32_t> loadingBefore{0}; // how many of the blocks before each load vectors
  for (const MachineBlock& block : blocks)
    loadingBefore.push_back(loadingBefore.back() + std::ranges::any_of(block.insts, loadsVectors));
  const auto loads = [&](BlockId first, BlockId end) { return loadingBefore[end] > loadingBefore[first]; };

  for (BlockId block = 0; block < blocks.size(); ++block) {
    const auto next = successors(code, block);
    for (const BlockId to : next) {
      const bool skipsArm = to > block + 1 && next.back() == block + 1;
      if (skipsArm && loads(block + 1, to)) addNeedsOfArm(blocks[block + 1].insts, needs[block]);

      const bool closesShortLoop = to > 0 && to <= block && block - to < kMaxLoop;
      if (!closesShortLoop || !loads(to, block + 1)) continue;
      const BlockId preheader = to - 1;
      if (const auto ways = successors(code, preheader); ways.size() == 1 && ways[0] == to)
        addNeedsOfLoop(blocks.subspan(to, block + 1 - to), needs[preheader]);
    }
  }
  return needs;
}

} // namespace burin::amdgpu
