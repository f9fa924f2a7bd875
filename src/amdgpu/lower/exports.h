// llvm.amdgcn.exp and exp.row.
#pragma once

#include "amdgpu/chip.h"
#include "ir/builder.h"

namespace burin::amdgpu {

/// For a Visitor: what replaces the call, or kNoValue unless it is an export that the chip has.
/// That is an amd.control whose opcode is `exp`, with an ExportFields in the high half of its immediate.
Value lowerExportCall(Builder& builder, Value call, const Chip& chip);

} // namespace burin::amdgpu
