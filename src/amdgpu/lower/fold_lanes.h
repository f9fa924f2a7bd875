// Folds of operations across lanes. They depend on the wave's size, and a rule's proof sees only one lane.
#pragma once

#include "ir/builder.h"

namespace burin::amdgpu {

/// What replaces `inst`, or kNoValue.
Value foldLaneOperation(Builder& b, const Inst& inst, unsigned waveSize);

/// llvm.amdgcn.icmp and fcmp, as a ballot. kNoValue for any other call, and for a predicate out of range.
Value lowerWaveCompare(Builder& b, Value call);

} // namespace burin::amdgpu
