// LLVM's verifier lets many an overloaded intrinsic have types that mean nothing. These find such calls.
#pragma once

#include "ir/function.h"

#include <llvm/IR/Instructions.h>

namespace burin::import {

/// Before a call to an intrinsic is translated: what the signatures of ops.def cannot say.
bool hasMeaningfulOverloads(const llvm::CallInst& call);

/// Of each operation that the call has become.
bool suitsOperation(const ValueGraph& graph, Value value);

} // namespace burin::import
