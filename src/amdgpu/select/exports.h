// llvm.amdgcn.exp and exp.row.
#pragma once

#include "amdgpu/chip.h"
#include "ir/builder.h"

namespace burin::amdgpu {

class Selector;

/// For a Visitor: what replaces the call, or kNoValue unless it is an export that the chip has.
Value lowerExportCall(Builder& builder, Value call, const Chip& chip);

/// An amd.control whose opcode is `exp`. The high half of its immediate is an ExportFields.
void selectExport(Selector& selector, const Inst& inst);

} // namespace burin::amdgpu
