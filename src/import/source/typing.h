// The rules of LLVM's IR that need no knowledge of control flow.
#pragma once

#include "import/source/module.h"

namespace burin::source {

/// Rejects operands that do not suit the instruction, and sets its type. `body` is null for a constant expression.
void checkTypes(Module& module, const Body* body, Instruction& instruction);

/// Rejects a linkage, initialiser or signature that the symbol cannot have.
void checkSymbol(Module& module, const Symbol& symbol);

/// Rejects constraints that do not suit the type of the call.
void checkAssembly(std::string_view constraints, const Type* function);

} // namespace burin::source
