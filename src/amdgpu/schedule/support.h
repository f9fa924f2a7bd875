// What the passes that reorder selected code have in common.
#pragma once

#include "amdgpu/machine.h"

namespace burin::amdgpu {

/// Whether its first result is a named register, and starts in the aligned pair that holds `number`.
inline bool writesPairOf(const MachineInst& inst, unsigned number) {
  return inst.resultCount && inst.operands[0].isRegister() && inst.operands[0].id / 2 == number / 2;
}

/// Nothing moves across it. The scheduler knows better for some: see dependences.h.
inline bool isBoundary(const MachineInst& inst) {
  const OpcodeInfo& opcode = info(inst.opcode);
  if (inst.resultCount && inst.operands[0].isRegister()) {
    // A value that is put in VCC moves together with its reader: see endOfGroup.
    const bool fillsVcc = writesPairOf(inst, reg::kVcc) && inst.opcode == Opcode::p_copy && !inst.source(0).isNone();
    return !fillsVcc;
  }
  if (opcode.format == Format::Pseudo) return inst.opcode != Opcode::p_copy && inst.opcode != Opcode::p_symbol;
  if (opcode.format == Format::Sopp || opcode.format == Format::Cache) return true;
  if (inst.flags & MachineInst::kOrdered || opcode.has(OpcodeInfo::WritesExec)) return true;
  // A scalar instruction that gives neither a result nor SCC is there for an effect, as s_setreg is.
  return opcode.isScalarAlu() && !inst.resultCount && !opcode.has(OpcodeInfo::WritesScc);
}

} // namespace burin::amdgpu
