// Image instructions. The name of an intrinsic spells its verb, its optional operands and its dimension, so tables of
// those drive the folds and give the opcode.
#pragma once

#include "amdgpu/immediates.h"
#include "amdgpu/intrinsic_names.h"
#include "amdgpu/lower/demand.h"
#include "ir/builder.h"
#include "passes/context.h"

namespace burin::amdgpu {

inline bool isImageIntrinsic(const Function& callee) { return amdIntrinsic(callee).starts_with("image."); }

/// For a Visitor: what replaces a call to an image intrinsic, or kNoValue once it has been refused.
Value lowerImageCall(const Context& context, Builder& builder, Value call, const Subtarget& target,
                     const Demand& demand);

/// For the fptrunc of a texel that was read as half after all: that half. Otherwise kNoValue.
Value halfTexel(const Function& function, const Inst& narrowing);

} // namespace burin::amdgpu
