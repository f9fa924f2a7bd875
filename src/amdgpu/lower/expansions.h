// Intrinsics that become a few other operations.
#pragma once

#include "amdgpu/chip.h"
#include "ir/builder.h"

namespace burin::amdgpu {

/// For a Visitor: what replaces the call, or kNoValue if it is none of them.
Value expandIntrinsic(Builder& builder, Value call, const Subtarget& target);

/// How many of a mask's lanes are lower than the one that asks.
Value countLanesBelow(Builder& builder, Value mask);

/// The number of the lane that asks. `mask` is a type with a bit for each lane of the wave.
Value ownLane(Builder& builder, Type mask);

/// Has the scalar unit go through the lanes of a mask, which is not empty. `visit` gets a lane's number and the values
/// so far, and updates them. Gives the last.
using Carried = llvm::SmallVector<Value, 2>;
Carried forEachLane(Builder& builder, Value mask, Carried initial, llvm::function_ref<void(Value, Carried&)> visit);

} // namespace burin::amdgpu
