// What the lowering passes have in common.
#pragma once

#include "ir/function.h"

namespace burin::amdgpu {

/// Of a global or a flat address.
inline constexpr unsigned kAddressBits = 64;

/// The operand of a binary instruction that stands beside `one`.
inline Value otherOperand(const Inst& inst, Value one) { return inst.in[0] == one ? inst.in[1] : inst.in[0]; }

} // namespace burin::amdgpu
