// What selection and the passes on freshly selected code have in common.
#pragma once

#include "amdgpu/machine.h"
#include "amdgpu/wave_plan.h"

#include <algorithm>

namespace burin::amdgpu {

/// Whether lanes may leave the block by different edges.
inline bool endsInDivergentBranch(const Function& function, const WavePlan& plan, const Block& block) {
  const Inst& terminator = function[block.terminator()];
  return terminator.op == Op::CondBr && plan.spreads[terminator.in[0]] == Spread::Divergent;
}

bool anyInstruction(const MachineFunction& machine, auto matches) {
  return std::ranges::any_of(machine.blocks,
                             [&](const MachineBlock& block) { return std::ranges::any_of(block.insts, matches); });
}

/// For each temporary, how many sources name it.
inline std::vector<uint32_t> countReaders(const MachineFunction& machine) {
  std::vector<uint32_t> readers(machine.temps.size());
  for (const MachineBlock& block : machine.blocks)
    for (const MachineInst& inst : block.insts)
      for (const Operand source : inst.sources())
        if (source.isTemp()) ++readers[source.id];
  return readers;
}

/// Two bytes of a selector of v_perm_b32, which pick one half. Each byte of a selector numbers a byte of the sources:
/// 0 to 3 are those of the second, and 4 to 7 those of the first.
inline constexpr uint32_t kPicksLow = 0x0100, kPicksHigh = 0x0302, kPicksLowOfFirst = 0x0504;

/// Whether it puts the low half of its first source above that of its second.
inline bool packsLowHalves(const MachineInst& inst) {
  constexpr Operand kSelector{kPicksLowOfFirst << 16 | kPicksLow, Operand::Kind::Literal};
  return inst.opcode == Opcode::v_perm_b32 && inst.source(2) == kSelector;
}

/// An LDS access with two addresses has an offset of 8 bits for each. They count elements, not bytes.
inline constexpr int32_t kMaxPairedOffset = 255;
constexpr int32_t pairedOffsets(unsigned first, unsigned second) { return static_cast<int32_t>(first | second << 8); }

} // namespace burin::amdgpu
