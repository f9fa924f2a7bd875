// LLVM lets many an overloaded intrinsic have types that mean nothing. These find such calls.
#pragma once

#include "import/source/body.h"

namespace burin::import {

/// Before a call to an intrinsic is translated: what the signatures of ops.def cannot say.
bool hasMeaningfulOverloads(const source::Body& body, const source::Instruction& call, const TypeTable& types);

/// After it is translated, for each operation that it has become: whether that can have its types.
bool suitsOperation(const ValueGraph& graph, Value value);

} // namespace burin::import
