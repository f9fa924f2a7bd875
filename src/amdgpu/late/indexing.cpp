// Expands p_indexed, late enough that nothing can come between its steps. The move keeps the whole tuple as its
// operand, so that waits and hazards cover every register that it may touch; only the first is encoded.
#include "amdgpu/late/passes.h"
#include "amdgpu/late/support.h"

#include <algorithm>

namespace burin::amdgpu {

void expandIndexing(Context&, Function&, MachineFunction& code) {
  using enum Opcode;
  constexpr int32_t kIndexesSource = 1, kIndexesResult = 8; // modes of s_set_gpr_idx_on
  constexpr Operand kM0 = Operand::ofRegister(reg::kM0);
  std::vector<Insertion> insertions;
  for (MachineBlock& block : code.blocks) {
    insertions.clear();
    Operand held; // the register whose value M0 has
    for (uint32_t place = 0; place < block.insts.size(); ++place) {
      MachineInst& inst = block.insts[place];
      const auto disturbs = [&](Operand result) {
        return result == kM0 || (result.isRegister() && held.id >= result.id && held.id < result.id + result.size);
      };
      if (std::ranges::any_of(inst.results(), disturbs) || inst.opcode == s_swappc_b64 || inst.opcode == p_barrier)
        held = {};
      if (inst.opcode != p_indexed) continue;
      const bool writes = inst.isInPlace();
      const Operand index = inst.source(0);
      MachineInst move(writes ? v_movreld_b32 : v_movrels_b32, {inst.operands[0]}, {inst.source(1)});
      if (code.target->chip->has(move.opcode)) {
        if (std::exchange(held, index) != index) insertions.push_back({place, {s_mov_b32, {kM0}, {index}}});
        move.source(move.sourceCount++) = kM0; // not encoded, but later passes see the read
      } else {
        insertions.push_back({place, {s_set_gpr_idx_on, {kM0}, {index}, writes ? kIndexesResult : kIndexesSource}});
        insertions.push_back({place + 1, {s_set_gpr_idx_off, {}, {}}});
        move.opcode = v_mov_b32;
      }
      move.location = inst.location;
      inst = move;
    }
    insertAll(block.insts, insertions);
  }
}

} // namespace burin::amdgpu
