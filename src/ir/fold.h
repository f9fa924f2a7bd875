// Folding that needs no rule: arithmetic on constants, and taking composites apart. Rules cannot say either, since
// they neither evaluate operations nor match those with a varying number of operands.
#pragma once

#include "ir/float_format.h"
#include "ir/function.h"

namespace burin {

class Builder;

/// The constant that an operation on scalar or splat constants gives; kNoValue where it is not worked out.
Value foldConstants(Function& function, const Inst& inst, Values operands);

/// A simpler value for an operation that builds, takes apart or reinterprets a composite; or kNoValue.
Value foldComposite(Builder& builder, const Inst& inst, Values operands);

/// The scalar that all lanes of a vector were made from; kNoValue if that is not plain to see.
Value splatSource(const Function& function, Value vector);

} // namespace burin
