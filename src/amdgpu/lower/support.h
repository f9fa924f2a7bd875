// What the lowering passes have in common.
#pragma once

#include "ir/function.h"

#include <algorithm>

namespace burin::amdgpu {

/// Of a global or a flat address.
inline constexpr unsigned kAddressBits = 64;

/// The kernarg segment starts at a multiple of 16 bytes.
inline constexpr uint8_t kKernargAlignLog2 = 4;

/// Whether any instruction in a block `matches`. A pass asks this to spare a function its sweep.
bool anyInstruction(const Function& function, auto matches) {
  return std::ranges::any_of(function.blocks,
                             [&](const Block& block) { return std::ranges::any_of(block.insts, matches); });
}

/// Places among the predecessors of a loop's header, and so among the operands of its phis.
struct LoopEdges {
  unsigned entry = 0, back = 1;
};

/// For a header with two predecessors. Blocks are sorted, so the later one closes the loop.
inline LoopEdges edgesOf(const Block& header) {
  return header.preds[0] < header.preds[1] ? LoopEdges{.entry = 0, .back = 1} : LoopEdges{.entry = 1, .back = 0};
}

/// The operand of a binary instruction that stands beside `one`.
inline Value otherOperand(const Inst& inst, Value one) { return inst.in[0] == one ? inst.in[1] : inst.in[0]; }

} // namespace burin::amdgpu
