// Image instructions. Their intrinsics differ only in name, so the name is decoded against the opcode table.
#pragma once

#include "amdgpu/opcodes.h"
#include "ir/builder.h"
#include "passes/context.h"

namespace burin::amdgpu {

/// The immediate of amd.image_read and amd.image_write.
struct ImageAccess {
  Opcode opcode;
  uint16_t flags; // of a MachineInst
  uint8_t channels, dimension;
  uint16_t firstAddress; // among the operands

  uint64_t imm() const { return std::bit_cast<uint64_t>(*this); }
  static ImageAccess of(const Inst& inst) { return std::bit_cast<ImageAccess>(inst.imm); }
};

inline constexpr std::string_view kImagePrefix = "llvm.amdgcn.image.";

/// For a Visitor: what replaces a call to an image intrinsic, or kNoValue once it has been refused.
Value lowerImageCall(const Context& context, Builder& builder, Value call);

} // namespace burin::amdgpu
