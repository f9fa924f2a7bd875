// Folds of operations across lanes. They depend on the wave's size, and a rule's proof sees only one lane.
#pragma once

#include "amdgpu/chip.h"
#include "ir/builder.h"

namespace burin::amdgpu {

/// Whether a ballot can give the type.
inline bool isLaneMask(Type type) { return type == kI32 || type == kI64; }

/// What replaces `inst`, or kNoValue.
Value foldLaneOperation(Builder& b, const Inst& inst, const Subtarget& target);

/// llvm.amdgcn.icmp and fcmp, as a ballot, and llvm.amdgcn.kill. kNoValue for any other call.
Value lowerLaneCall(Builder& b, Value call);

/// Whether all lanes in the builder's block surely agree on the value. What was read across lanes in another block does
/// not count: they may have left a loop on different rounds.
bool isPlainlyUniform(const Builder& b, Value value, unsigned depth = 0);

/// A lane's number, without what works only on the bits that the hardware ignores.
Value bareLane(Builder& b, Value lane, unsigned waveSize);

} // namespace burin::amdgpu
