#include "amdgpu/verify.h"

#include "ir/cfg.h"

namespace burin::amdgpu {

std::optional<std::string> findUnwrittenRead(const MachineFunction& machine) {
  if (machine.temps.empty()) return std::nullopt;
  std::vector<uint32_t> firstDwords{0}; // of each temporary, with the dwords of all numbered in one row
  for (const Temp& temp : machine.temps) firstDwords.push_back(firstDwords.back() + temp.size);
  std::vector<BlockId> writtenIn(firstDwords.back(), kNoBlock); // the first block to write each dword
  std::vector<BlockId> parents;
  parents.reserve(machine.shapes.size());
  for (const BlockShape& shape : machine.shapes) parents.push_back(shape.dominator);
  const Dominators dominators(parents);

  // A phi's temporary is written in each predecessor, of which one comes first in the code.
  const auto isWritten = [&](const Operand& source, unsigned dword, BlockId block) {
    const Temp& temp = machine.temps[source.id];
    const BlockId home = writtenIn[firstDwords[source.id] + dword];
    if (temp.arbitrary >> dword & 1) return true;
    return home != kNoBlock && (temp.kind == Temp::Kind::Phi || dominators.dominates(home, block));
  };
  for (BlockId block = 0; block < machine.blocks.size(); ++block) {
    for (const MachineInst& inst : machine.blocks[block].insts) {
      for (const Operand& source : inst.sources())
        for (unsigned dword = source.offset; source.isTemp() && dword < source.offset + source.size; ++dword)
          if (!isWritten(source, dword, block))
            return "in block " + std::to_string(block) + ", " + std::string(info(inst.opcode).name) + " reads dword " +
                   std::to_string(dword) + " of %" + std::to_string(source.id) + ", which nothing has written";
      for (const Operand& result : inst.results()) {
        for (unsigned i = 0; result.isTemp() && i < result.size; ++i) {
          BlockId& home = writtenIn[firstDwords[result.id] + result.offset + i];
          home = std::min(home, block);
        }
      }
    }
  }
  return std::nullopt;
}

} // namespace burin::amdgpu
