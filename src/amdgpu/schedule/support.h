// What the passes that reorder selected code have in common.
#pragma once

#include "amdgpu/machine.h"

namespace burin::amdgpu {

/// Nothing moves across it. The scheduler knows better for some: see dependences.h.
inline bool isBoundary(const MachineInst& inst) {
  const OpcodeInfo& opcode = info(inst.opcode);
  if (inst.resultCount && inst.operands[0].isRegister())
    return inst.operands[0].id / 2 != reg::kVcc / 2 || inst.opcode != Opcode::p_copy || inst.source(0).isNone();
  if (opcode.format == Format::Pseudo) return inst.opcode != Opcode::p_copy && inst.opcode != Opcode::p_symbol;
  return opcode.format == Format::Sopp || opcode.format == Format::Cache || inst.flags & MachineInst::kOrdered ||
         opcode.has(OpcodeInfo::WritesExec) ||
         (opcode.isScalarAlu() && !inst.resultCount && !opcode.has(OpcodeInfo::WritesScc));
}

} // namespace burin::amdgpu
