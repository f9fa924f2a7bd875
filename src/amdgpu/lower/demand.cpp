#include "amdgpu/lower/demand.h"

#include <llvm/ADT/STLExtras.h>

namespace burin::amdgpu {
namespace {

/// The lanes of `from` that share bits with some lanes of `to`.
uint64_t lanesBehind(Type from, Type to, uint64_t wanted) {
  uint64_t lanes = 0;
  for (unsigned lane = 0; lane < to.lanes(); ++lane) {
    if (!(wanted >> lane & 1)) continue;
    const unsigned firstBit = lane * to.width(), lastBit = firstBit + to.width() - 1;
    lanes |= lowMask(lastBit / from.width() + 1) & ~lowMask(firstBit / from.width());
  }
  return lanes;
}

} // namespace

Demand::Demand(const Function& function) : uses_(function.size()) {
  const auto hasLanes = [](Type type) { return type.isVector() && !type.isPointer() && type.lanes() <= kMaxLanes; };
  // A phi is the only user that can come before what it uses.
  for (BlockId block = 0; block < function.blocks.size(); ++block)
    for (const Value phi : function.phis(block))
      for (const Value operand : function.operands(phi)) uses_[operand] = {kAll, true};

  for (const Block& block : llvm::reverse(function.blocks)) {
    for (const Value value : llvm::reverse(block.insts)) {
      const Inst& inst = function[value];
      if (inst.op == Op::Extract && hasLanes(function.type(inst.in[0]))) {
        uses_[inst.in[0]].lanes |= uint64_t{1} << inst.imm;
        uses_[inst.in[0]].isUsedWide |= uses_[value].isUsedWide;
      } else if (inst.op == Op::Bitcast && hasLanes(inst.type) && hasLanes(function.type(inst.in[0]))) {
        uses_[inst.in[0]].lanes |= lanesBehind(function.type(inst.in[0]), inst.type, uses_[value].lanes);
        uses_[inst.in[0]].isUsedWide = true;
      } else if (inst.op == Op::FpTrunc && inst.type == kF16) {
        uses_[inst.in[0]].lanes = kAll;
      } else {
        for (const Value operand : function.operands(inst)) uses_[operand] = {kAll, true};
      }
    }
  }
}

unsigned lanesWorthStoring(const Function& function, unsigned count, llvm::function_ref<Value(unsigned)> laneAt,
                           Value filler) {
  for (; count > 1; --count) {
    const Value last = laneAt(count - 1);
    if (last != filler && function.op(last) != Op::Undef) break;
  }
  return count;
}

} // namespace burin::amdgpu
