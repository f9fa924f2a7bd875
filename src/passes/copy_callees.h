// The copying that inlining does. inline.cpp and optimiser/callees.cpp decide what is copied.
#pragma once

#include "ir/module.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace burin {

/// Within one frame, two copies of a function are never active together and may share a stack variable. Smaller
/// variables are not shared, so that each can be promoted on its own.
inline constexpr uint64_t kSharedSlotBytes = 128;

/// Beside so many instructions, a call costs little time.
inline constexpr uint64_t kHugeFunction = 1000;

/// Whether the copies beyond the first would be too many instructions. `sites` counts the calls to the function.
inline bool costsTooMuchToCopy(uint64_t size, uint64_t sites) {
  constexpr uint64_t kMostCopied = 200000;
  return size >= kHugeFunction && sites > 1 && size >= kMostCopied / (sites - 1);
}

inline bool callsDefinition(const Module& module, const Inst& inst) {
  return inst.op == Op::Call && !module.functions[inst.imm].isDeclaration();
}

/// Whether the instruction needs its function to stay a call. Stack space of a size that varies must be given back on
/// return, and assembly in a function marked noinline may count on the registers that a call preserves.
bool needsCall(const Function& function, const Block& block, const Inst& inst);

/// The functions whose address the module may take.
std::vector<bool> findPointedTo(const Module& module);

/// Replaces calls by copies of their callees, and so too the calls in the copies. Each instruction of the result is
/// copied once, however deep the calls go. The result wants a sweep.
void copyCallees(const Module& module, Function& root, llvm::function_ref<bool(FunctionId)> isCopied);

} // namespace burin
