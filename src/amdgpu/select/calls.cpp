// Calls, returns and the stack, by convention.h. A copy to a register holds that register until the next call or
// return, and a copy from one holds it since the last call or the entry: the allocator needs no more to know.
#include "amdgpu/convention.h"
#include "amdgpu/select/selector.h"

namespace burin::amdgpu {
namespace {

using namespace convention;

Operand wordRegisters(unsigned first, unsigned count = 1) { return Operand::ofRegister(reg::kVgpr0 + first, count); }

} // namespace

Operand Selector::receive(Operand from) {
  const Operand temp = machine.addTemp(from.isVector(), from.size);
  copy(temp, from);
  return temp;
}

void Selector::receiveArguments() {
  for (unsigned i = 0; i < function.params.size(); ++i) define(function.param(i), receive(wordRegisters(i)));
  returnAddress_ = receive(kReturnAddress);
}

void Selector::selectCall(const Inst& inst) {
  const std::span<const Value> operands = function.operands(inst);
  const Operand callee = inScalar(use(operands[0]), 2);
  // The callee sets a frame base of its own, and does not put this one back.
  const Operand base = function.attributes.isKernel ? Operand() : receive(kFrameBase);
  llvm::SmallVector<Source, kRegisterWords> words;
  for (const Value word : operands.subspan(1)) words.push_back(use(word));
  for (unsigned i = 0; i < words.size(); ++i) copy(wordRegisters(i), words[i]);
  append({Opcode::s_swappc_b64, {kReturnAddress}, {callee}});
  forgetRegisters();
  if (!base.isNone()) append({Opcode::s_mov_b32, {kFrameBase}, {base}});
  if (!inst.type.isVoid()) define(receive(wordRegisters(0, inst.type.lanes())));
  machine.hasStack = machine.makesCalls = true;
}

void Selector::selectReturn(const Inst& inst) {
  if (function.attributes.isKernel) {
    append({Opcode::s_endpgm, {}, {}});
    return;
  }
  if (inst.count) copy(wordRegisters(0, function.result.lanes()), use(inst.in[0]));
  copy(kReturnAddress, returnAddress_);
  append({Opcode::s_setpc_b64, {}, {kReturnAddress}});
}

/// All lanes share the top. The union of their sizes' bits is at least the largest, and less than twice that.
void Selector::growStack(Value bytes) {
  Source most = use(bytes);
  if (plan.spreads[bytes] == Spread::Divergent) {
    const Source each = std::exchange(most, number(0));
    for (uint32_t bit = kStackAlignment; bit <= machine.target->chip->scratchBytes; bit *= 2) {
      const Source someHaveIt =
          condition(emit(Opcode::v_cmp_ne_u32, {emit(Opcode::v_and_b32, {number(bit), each}), number(0)}));
      most = emit(Opcode::s_or_b32, {most, emit(Opcode::s_cselect_b32, {number(bit), number(0), someHaveIt})});
    }
  }
  define(emit(Opcode::s_mov_b32, {kStackTop}));
  emitTo(kStackTop, Opcode::s_add_i32, {kStackTop, most});
  machine.hasStack = machine.resources.usesDynamicStack = true;
}

} // namespace burin::amdgpu
