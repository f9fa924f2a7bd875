// For a global that another object may define or replace, p_symbol gives the address of its entry in the global offset
// table. This adds the load of that entry, before waits are counted.
#include "amdgpu/late/passes.h"
#include "amdgpu/late/support.h"
#include "amdgpu/output/object.h"

namespace burin::amdgpu {

void loadGotEntries(Context& context, Function&, MachineFunction& code) {
  std::vector<Insertion> loads;
  for (MachineBlock& block : code.blocks) {
    loads.clear();
    for (uint32_t place = 0; place < block.insts.size(); ++place) {
      const MachineInst& inst = block.insts[place];
      if (inst.opcode == Opcode::p_symbol && isReachedThroughGot(symbolAt(context.module, inst.imm), context.settings))
        loads.push_back({place + 1, {Opcode::s_load_b64, {inst.operands[0]}, {inst.operands[0], Operand{}}}});
    }
    insertAll(block.insts, loads);
  }
}

} // namespace burin::amdgpu
