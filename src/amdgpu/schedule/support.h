// What the passes that reorder selected code have in common.
#pragma once

#include "amdgpu/machine.h"
#include "passes/context.h"

namespace burin::amdgpu {

/// An estimate that takes each temporary to live from its first mention to its last, or to the end of a
/// loop that it comes into. Both arrays hold the scalar
/// registers, then the vector ones.
struct Pressure {
  Pressure(const Context& context, const MachineFunction& machine);

  std::vector<int> before[2]; // each instruction of the function
  int budgets[2];             // that cost neither spills nor needed waves
};

/// Before each instruction, and at the end.
std::vector<bool> whereSccIsLive(std::span<const MachineInst> insts);

inline bool isMovableLoad(const MachineInst& inst) {
  return info(inst.opcode).has(OpcodeInfo::Load) && !(inst.flags & MachineInst::kOrdered);
}

/// Nothing moves across it.
inline bool isBoundary(const MachineInst& inst) {
  const OpcodeInfo& opcode = info(inst.opcode);
  if (inst.resultCount && inst.operands[0].isRegister())
    return inst.operands[0].id != reg::kVcc || inst.opcode != Opcode::p_copy || inst.source(0).isNone();
  if (opcode.format == Format::Pseudo) return inst.opcode != Opcode::p_copy && inst.opcode != Opcode::p_symbol;
  return opcode.format == Format::Sopp || opcode.format == Format::Cache || inst.flags & MachineInst::kOrdered ||
         opcode.has(OpcodeInfo::WritesExec) ||
         (opcode.isScalarAlu() && !inst.resultCount && !opcode.has(OpcodeInfo::WritesScc));
}

/// A bit for LDS and one for all other memory.
inline unsigned memoriesOf(const MachineInst& inst) {
  const Format format = info(inst.opcode).format;
  return format == Format::Ds ? 1 : format == Format::Flat ? 3 : 2;
}

} // namespace burin::amdgpu
