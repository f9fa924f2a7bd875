#include "amdgpu/late/early_needs.h"

#include "amdgpu/late/support.h"

#include <bitset>

namespace burin::amdgpu {
namespace {

/// The longest loop that is looked at, in blocks.
constexpr BlockId kMaxLoop = 4;
/// How many instructions after a branch count as straight after it.
constexpr size_t kFirstFew = 3;

bool loadsVectors(const MachineInst& inst) { return info(inst.opcode).isVectorMemory() && inst.resultCount; }

/// All that it reads, if it reads nothing that it loads.
void addNeedsOfLoop(std::span<const MachineBlock> loop, EarlyNeeds& needs) {
  std::bitset<kRegisterCount> loaded, read;
  const auto note = [](std::span<const Operand> operands, std::bitset<kRegisterCount>& set) {
    for (const Operand& operand : operands)
      for (unsigned i = 0; operand.isVector() && i < operand.size; ++i) set.set(operand.id + i);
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

/// What it reads at once, before it can have started any load.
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
  std::vector<uint32_t> loadingBefore{0}; // how many blocks do
  for (const MachineBlock& block : blocks)
    loadingBefore.push_back(loadingBefore.back() + std::ranges::any_of(block.insts, loadsVectors));
  const auto loads = [&](BlockId first, BlockId end) { return loadingBefore[end] > loadingBefore[first]; };

  for (BlockId block = 0; block < blocks.size(); ++block) {
    const auto next = successors(code, block);
    for (const BlockId to : next) {
      if (to > block + 1 && next.back() == block + 1 && loads(block + 1, to))
        addNeedsOfArm(blocks[block + 1].insts, needs[block]);
      if (!to || to > block || block - to >= kMaxLoop || !loads(to, block + 1)) continue;
      if (const auto ways = successors(code, to - 1); ways.size() == 1 && ways[0] == to)
        addNeedsOfLoop(blocks.subspan(to, block + 1 - to), needs[to - 1]);
    }
  }
  return needs;
}

} // namespace burin::amdgpu
