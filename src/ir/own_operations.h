// What the shared analyses may know of a target's own operations. A back end that has such knowledge gives it to each
// function before the first pass. Without it nothing is known of them, which is always safe.
#pragma once

#include "ir/float_classes.h"
#include "ir/known_bits.h"

namespace burin {

struct Module;

struct OwnOperations {
  /// Of an integer result. The masks need not be cut to its width.
  KnownBits (*knownBits)(const Function& function, const Inst& inst, llvm::function_ref<KnownBits(Value)> known);
  FloatClasses (*classes)(const Inst& inst);
  /// Whether the result may be one of the operands as it is, a signalling NaN included.
  bool (*handsOnOperand)(Op op);
  /// As foldConstants in fold.h.
  Value (*foldConstants)(Function& function, const Inst& inst, Values operands);
  /// How many bytes can always be read at the pointer that the operation gives.
  uint64_t (*readableBytes)(const Module& module, Op op);
};

} // namespace burin
