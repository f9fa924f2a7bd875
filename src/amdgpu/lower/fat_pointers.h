// Buffer fat pointers, of address space 7: an offset of 32 bits, and above it the 128 bits of a buffer resource.
// They stay pointers until the legaliser has split what holds them and made loops of what goes through them.
#pragma once

#include "passes/context.h"

namespace burin::amdgpu {

/// Writes each cast from a resource to a fat pointer as arithmetic, so that it outlasts the resource's type.
void castResourcesByBits(const Module& module, Function& function);

/// Before legalising: whether the function has fat pointers. Refuses those that the legaliser would get wrong.
bool checkFatPointers(const Context& context, const Function& function);

/// After legalising: each becomes five dwords, and each access a buffer instruction. Legalise again afterwards.
void lowerFatPointers(const Context& context, Function& function);

} // namespace burin::amdgpu
