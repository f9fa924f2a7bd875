// The OpenCL SPIR-V target's passes, in the order in which they run, and the last step of both SPIR-V targets.
#pragma once

#include "ir/builder.h"
#include "passes/context.h"
#include "passes/legalize.h"
#include "spirv/needs.h"

namespace burin::spirv {

/// Those that --spirv-ext may name, with a space between each two.
extern const std::string_view kExtensionNames;

/// Turns calls of OpenCL C and `__spirv_` builtins, and reads of builtin variables, into operations.
void lowerBuiltins(Context& context);

/// Moves the variables of the private and the generic space, where SPIR-V has none, to the constant or the global one.
void placeGlobals(Context& context);

/// Turns a memset of the stack, with a known value and size, into a copy from a constant.
void fillByCopying(Context& context);

/// Unless SPV_KHR_abort is named, which has an instruction for them, turns traps into returns, all the way out of the
/// kernel.
void leaveAtTraps(Context& context);

/// Leaves only the types and atomics that SPIR-V has, in signatures too.
void legalizeTypes(Context& context);

/// The first step of that, for shaders too: leaves Op::SpvConvert only at such types.
void legalizeConversions(Context& context, Function& function, const Legality& legality);

/// Leaves only the operations that have an instruction.
void lowerOperations(Context& context, Function& function);

/// The part of that which shaders need too: arithmetic on bfloats. kNoValue for anything else. The sweep must have
/// lowerSpirvRules.
Value lowerBfloats(Builder& b, const Inst& inst);

/// Gives the module as a binary, or as text that spirv-as accepts. `needs` may be null.
std::string emit(Context& context, Needs* needs);

} // namespace burin::spirv
