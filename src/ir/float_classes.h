// What is known of a float: the classes that it may be of. Worked out on request, a few operations deep.
#pragma once

#include "ir/function.h"

#include <llvm/ADT/FloatingPointMode.h>

namespace burin {

llvm::FPClassTest classOf(Type type, uint64_t bits);
llvm::FPClassTest possibleClasses(const Function& function, Value value, unsigned depth = 0);

/// Whether the value surely comes back as it was from a shorter float type.
bool fitsFloat(const Function& function, Value value, Type shorter);

} // namespace burin
