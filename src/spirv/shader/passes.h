// The Vulkan target's passes, in the order in which they run, and its last step.
#pragma once

#include "passes/context.h"

namespace burin::spirv::shader {

/// Leaves only the entry points, with everything inlined: a shader has no stack, and a pointer must show its root.
void inlineIntoEntries(Context& context);

/// Turns small `static` variables, and those that hold handles or pointers, into stack variables of the entry point.
void localizeStatics(Context& context, Function& function);

/// Turns calls of intrinsics into operations, and gives each resource a global with its binding.
void lowerIntrinsics(Context& context);

/// Turns block copies and fills into loads and stores.
void expandTransfers(Context& context);

/// Leaves only numbers, and vectors of at most four.
void legalizeTypes(Context& context, Function& function);

/// Leaves no pointer but variables, and an Op::SpvChain into one just before each access.
void lowerAddresses(Context& context);

/// Does the 64-bit arithmetic in 32 bits, if that gives the same and leaves none: shaderInt64 is an optional feature.
void narrowIndices(Context& context, Function& function);

/// Leaves only the operations that have an instruction, in SPIR-V or in GLSL.std.450.
void lowerOperations(Context& context, Function& function);

/// Nests the control flow, and puts an Op::SpvMerge before the terminator of each construct's header. Its first operand
/// is kNoBlock where nothing leaves the construct, and its second where that is no loop. No block may move afterwards.
void structurize(Context& context, Function& function);

/// Gives the module's words.
std::vector<uint32_t> writeModule(Context& context);

} // namespace burin::spirv::shader
