// Where every reader of an extracted byte or half can pick it from the whole dword itself (SDWA), they do, and the
// extraction goes. Works within blocks, on freshly selected code.
#include "amdgpu/sub_dword.h"

#include "amdgpu/constants.h"
#include "amdgpu/passes.h"

namespace burin::amdgpu {
namespace {

using enum Opcode;

struct Extraction {
  Operand whole;
  unsigned part = sdwa::kWhole;
  BlockId block = kNoBlock;

  bool holds() const { return part != sdwa::kWhole; }
};

Extraction bitField(Operand whole, uint64_t start, uint64_t length, bool isSigned) {
  if (whole.kind != Operand::Kind::VectorTemp || (length != 8 && length != 16) || start % length || start >= 32)
    return {};
  const unsigned part = (length == 16 ? sdwa::kLowHalf : 0) + start / length;
  return {whole, isSigned ? part | sdwa::kSigned : part};
}

Extraction asExtraction(const MachineInst& inst) {
  // Gives 0 for a source that is no constant.
  const auto number = [&](unsigned index) {
    return inst.source(index).isConstant() ? constantBits(inst.source(index), OperandType::B32) : 0;
  };
  switch (inst.flags ? none : inst.opcode) {
  case v_lshrrev_b32:
  case v_ashrrev_i32: return bitField(inst.source(1), number(0), 32 - number(0), inst.opcode == v_ashrrev_i32);
  case v_bfe_u32:
  case v_bfe_i32:
    if (!inst.source(1).isConstant()) return {};
    return bitField(inst.source(0), number(1), number(2), inst.opcode == v_bfe_i32);
  case v_and_b32: {
    const uint64_t mask = number(0) | number(1);
    if (mask != 0xff && mask != 0xffff) return {};
    return bitField(inst.source(inst.source(0).isConstant() ? 1 : 0), 0, std::bit_width(mask), false);
  }
  default: return {};
  }
}

/// A literal would have to move to a register, which costs what the extraction did.
bool canPick(const MachineInst& inst, unsigned source, const Chip& chip) {
  const auto isPlain = [](Operand operand) { return !operand.modifiers && operand.kind != Operand::Kind::Literal; };
  return !inst.flags && !inst.outputModifier && inst.opcode != v_mov_b32 && chip.hasSubDwordForm(inst.opcode) &&
         info(inst.opcode).sources[source] == OperandType::B32 && std::ranges::all_of(inst.all(), isPlain) &&
         !asExtraction(inst).holds();
}

} // namespace

void foldSubDwords(Context&, Function&, MachineFunction& machine) {
  if (machine.blocks.empty() || !machine.target->chip->has(Chip::kSubDword)) return;
  std::vector<Extraction> extractions(machine.temps.size());
  const auto isExtracted = [&](Operand operand) { return operand.isTemp() && extractions[operand.id].holds(); };
  // Finds the extractions, and strikes off each that has a reader which cannot pick its part.
  bool any = false;
  for (BlockId block = 0; block < machine.blocks.size(); ++block) {
    for (const MachineInst& inst : machine.blocks[block].insts) {
      for (unsigned i = 0; i < inst.sourceCount; ++i) {
        if (!isExtracted(inst.source(i))) continue;
        Extraction& read = extractions[inst.source(i).id];
        if (read.block != block || !canPick(inst, i, *machine.target->chip)) read = {};
      }
      if (const Extraction found = asExtraction(inst); found.holds() && inst.operands[0].isTemp()) {
        extractions[inst.operands[0].id] = {found.whole, found.part, block};
        any = true;
      }
    }
  }
  if (!any) return;

  for (MachineBlock& block : machine.blocks) {
    std::erase_if(block.insts,
                  [&](const MachineInst& inst) { return inst.resultCount && isExtracted(inst.operands[0]); });
    for (MachineInst& inst : block.insts) {
      if (std::ranges::none_of(inst.sources(), isExtracted)) continue;
      unsigned parts[] = {sdwa::kWhole, sdwa::kWhole};
      for (unsigned i = 0; i < inst.sourceCount; ++i) {
        if (!isExtracted(inst.source(i))) continue;
        const Extraction& read = extractions[inst.source(i).id];
        parts[i] = read.part;
        inst.source(i) = read.whole;
      }
      inst.flags |= MachineInst::kSubDword;
      inst.imm = sdwa::fields(parts[0], parts[1]);
    }
  }
}

} // namespace burin::amdgpu
