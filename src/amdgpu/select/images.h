// Image instructions. The name of an intrinsic spells its family, its optional operands and its dimension, so tables of
// those drive the folds and give the opcode.
#pragma once

#include "amdgpu/intrinsic_names.h"
#include "amdgpu/lower/demand.h"
#include "amdgpu/memory_fields.h"
#include "ir/builder.h"
#include "passes/context.h"

namespace burin::amdgpu {

class Selector;

/// The immediate of amd.image_read and amd.image_write.
struct ImageAccess {
  Opcode opcode{};
  uint16_t flags = 0; // of a MachineInst
  uint8_t channels = 0, dimension = 0, failures = 0;
  uint8_t firstAddress = 0; // among the operands

  uint64_t imm() const { return std::bit_cast<uint64_t>(*this); }
  static ImageAccess of(const Inst& inst) { return std::bit_cast<ImageAccess>(inst.imm); }
};

inline bool isImageIntrinsic(const Function& callee) { return amdIntrinsic(callee).starts_with("image."); }

/// For a Visitor: what replaces a call to an image intrinsic, or kNoValue once it has been refused.
Value lowerImageCall(const Context& context, Builder& builder, Value call, const Subtarget& target,
                     const Demand& demand);

/// For the fptrunc of a texel that was read as half after all: that half. Otherwise kNoValue.
Value halfTexel(const Function& function, const Inst& narrowing);

void selectImage(Selector& selector, const Inst& inst);

} // namespace burin::amdgpu
