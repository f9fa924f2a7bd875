// Intrinsics that are one instruction, with nothing for rules to do. A table says what becomes of their arguments.
#pragma once

#include "amdgpu/immediates.h"
#include "ir/builder.h"

namespace burin::amdgpu {

/// For a Visitor: what replaces the call, or kNoValue if the table has no row for it and these arguments.
Value lowerPlainIntrinsic(Builder& builder, Value call, const Subtarget& target);

/// Whether the functions below can take values of a type.
bool fitsDwords(Type type);
/// The bits of a value as one i32 or a vector of them; and back.
Type dwordsFor(const Builder& builder, Type type);
Value toDwords(Builder& builder, Value value);
void appendDwords(Builder& builder, Value value, llvm::SmallVectorImpl<Value>& dwords);
Value fromDwords(Builder& builder, Value dwords, Type type);
/// The value that has these dwords.
Value mapDwords(Builder& builder, Type type, llvm::function_ref<Value(unsigned)> dwordAt);

} // namespace burin::amdgpu
