// The `fuse` pass: half_accesses.h, pair_lds.h, and then this. An instruction joins its one reader, where the pair only
// moves lanes or halves about and exec does not change between them. A DPP move that writes every lane becomes its
// reader's first source. A half that is made only to be packed above another is written there at once.
#include "amdgpu/passes.h"
#include "amdgpu/schedule/support.h"
#include "amdgpu/select/half_accesses.h"
#include "amdgpu/select/pair_lds.h"
#include "amdgpu/select/support.h"

#include <llvm/ADT/DenseMap.h>

#include <algorithm>

namespace burin::amdgpu {
namespace {

bool isLaneMove(const MachineInst& inst) {
  return inst.opcode == Opcode::v_mov_b32 && inst.isDpp() && !(inst.flags & MachineInst::kInPlace) &&
         inst.operands[0].isTemp() && inst.source(0).isTemp();
}

bool mayJoinReader(const MachineInst& inst) { return isLaneMove(inst) || inst.opcode == Opcode::v_fma_mixlo_f16; }

bool isShort(const Chip& chip, Opcode opcode) {
  return chip.has(opcode) &&
         (chip.spelling(opcode).format == Format::Vop1 || chip.spelling(opcode).format == Format::Vop2);
}

/// DPP goes with the 32-bit encodings, which take whole vector registers and no modifiers.
bool takesLaneControl(const Chip& chip, const MachineInst& inst) {
  const OpcodeInfo& row = info(inst.opcode);
  const auto isWord = [](OperandType type) { return type == OperandType::B32 || type == OperandType::F32; };
  return isShort(chip, inst.opcode) && inst.flags == 0 && !inst.outputModifier &&
         !row.has(OpcodeInfo::ShortOnly | OpcodeInfo::ScalarResult | OpcodeInfo::ReadsResult) &&
         inst.resultCount == 1 && inst.sourceCount <= 2 && isWord(row.results[0]) &&
         std::all_of(row.sources, row.sources + row.sourceCount, isWord) &&
         std::ranges::all_of(inst.sources(), [](Operand source) { return source.isVector() && !source.modifiers; });
}

/// Only the first source can come from other lanes, so a reader that has the move for its second is swapped.
void foldLaneMove(const Chip& chip, MachineInst& move, MachineInst& reader, unsigned index) {
  const Opcode opcode = index == 0 ? reader.opcode : info(reader.opcode).swapped;
  // The hardware may reverse the operands first, and so move the other one.
  if (!isShort(chip, opcode) || info(opcode).has(OpcodeInfo::Reversed)) return;
  reader.opcode = opcode;
  if (index == 1) reader.source(1) = reader.source(0);
  reader.source(0) = move.source(0);
  reader.flags = move.flags;
  reader.imm = move.imm;
  move.opcode = Opcode::none;
}

void writeHighHalf(MachineInst& high, MachineInst& pack) {
  const Operand result = pack.operands[0], low = pack.source(1);
  pack = high;
  pack.opcode = Opcode::v_fma_mixhi_f16;
  pack.flags |= MachineInst::kInPlace;
  pack.operands[0] = result;
  pack.source(pack.sourceCount++) = low;
  high.opcode = Opcode::none;
}

void joinReaders(MachineFunction& machine) {
  if (!anyInstruction(machine, mayJoinReader)) return;
  const std::vector<uint32_t> readers = countReaders(machine);

  const Chip& chip = *machine.target->chip;
  for (MachineBlock& block : machine.blocks) {
    llvm::SmallDenseMap<uint32_t, MachineInst*, 8> candidates; // by their results
    const auto writerOf = [&](Operand source, Opcode opcode) {
      MachineInst* writer = source.isTemp() ? candidates.lookup(source.id) : nullptr;
      return writer && writer->opcode == opcode ? writer : nullptr;
    };
    for (MachineInst& inst : block.insts) {
      if (isBoundary(inst)) candidates.clear();
      for (unsigned i = 0; !candidates.empty() && i < inst.sourceCount && takesLaneControl(chip, inst); ++i)
        if (MachineInst* move = writerOf(inst.source(i), Opcode::v_mov_b32)) foldLaneMove(chip, *move, inst, i);
      if (packsLowHalves(inst) && writerOf(inst.source(1), Opcode::v_fma_mixlo_f16))
        if (MachineInst* high = writerOf(inst.source(0), Opcode::v_fma_mixlo_f16)) writeHighHalf(*high, inst);
      if (mayJoinReader(inst) && readers[inst.operands[0].id] == 1) candidates[inst.operands[0].id] = &inst;
    }
    std::erase_if(block.insts, [](const MachineInst& inst) { return inst.opcode == Opcode::none; });
  }
}

} // namespace

void fuse(Context&, Function&, MachineFunction& machine) {
  accessHalves(machine);
  pairLdsAccesses(machine);
  joinReaders(machine);
}

} // namespace burin::amdgpu
