// The passes that bring IR as front ends leave it to the form that the rest expects.
#pragma once

#include "passes/context.h"

namespace burin {

/// Lets every product fuse with a sum, or none, if the settings say so.
void applyContraction(Context& context);

/// Inlines every direct call, except to functions that recurse, have a dynamic alloca, or are large and may stay
/// called. Then runs dropUnusedSymbols. Refuses calls to undefined functions, and too much growth. Calls to intrinsics
/// stay.
void inlineCalls(Context& context);

/// Keeps only the kernels, the globals that are exported or marked as used, and what they refer to.
void dropUnusedSymbols(Module& module);

/// A stack variable stays in memory if one copy or fill of it is larger than this.
inline constexpr uint64_t kMaxTransferBytes = 512;

/// Whether a small array with a run-time index becomes a vector, on AMDGPU. Unrolling may yet make the index constant.
enum class IndexedArrays : uint8_t { kLeft, kPromoted };

/// Turns stack variables whose address goes nowhere into values. Gives whether there were any.
/// With IndexedArrays::kLeft the caller must sweep the result.
bool promoteAllocas(const Module& module, Function& function, IndexedArrays arrays);

/// The same, but quicker, for those that are only loaded and stored whole. Some of the new phis may be of no use.
void promoteScalars(Function& function);

/// For AMDGPU: where a stack variable is only a copy of constant memory, reads that memory.
void readConstantsInPlace(const Module& module, Function& function);

/// Gives accesses through generic pointers the address space that they are known to be in.
/// Leaves casts that the optimiser's sweep cancels. Gives whether there were any.
bool narrowGenericPointers(const Module& module, Function& function);

/// What a cast to the generic space and back gives; kNoValue for anything else.
Value cancelSpaceCasts(const Module& module, Function& function, const Inst& cast);

/// narrowGenericPointers, and then a sweep of cancelSpaceCasts.
void inferAddressSpaces(Context& context, Function& function);

/// Merges blocks in a line, skips empty ones, and turns short branches without effects into selects. In raw IR it also
/// makes one test of two short ones, except at the start of a loop: unrolling must see the counter's test alone.
void simplifyCfg(Context& context, Function& function);

/// The same, with no such exception.
void joinLoopTests(Function& function);

/// Makes one branch of neighbouring ones that each go round a block, on the same condition.
void joinGuards(Context& context, Function& function);

} // namespace burin
