// A wave of 64 runs each vector instruction in two halves, which opens two more hazards. Needs final code, the other
// hazards included. Each block is taken on its own, and at its start the worst is assumed.
#include "amdgpu/late/passes.h"
#include "amdgpu/late/support.h"

namespace burin::amdgpu {
namespace {

/// Not M0, EXEC or another of the special ones.
bool isOrdinaryScalar(const Operand& operand) { return operand.isRegister() && operand.id < reg::kNull; }
MachineInst waitFor(int32_t field) { return {Opcode::s_waitcnt_depctr, {}, {}, field}; }

/// The scalar registers that a vector instruction reads as a lane mask, or None.
Operand maskRead(const MachineInst& inst) {
  const OpcodeInfo& row = info(inst.opcode);
  if (!row.isVectorAlu()) return {};
  if (row.has(OpcodeInfo::ReadsVcc)) return kWholeVcc;
  return row.sources[2] == OperandType::LaneMask && isOrdinaryScalar(inst.source(2)) ? inst.source(2) : Operand();
}

/// Once a register has been read as a lane mask, the next write to it is not interlocked against later reads.
/// `masks` are those that may be in that state.
void guardMasks(std::vector<MachineInst>& insts, RegisterBits masks) {
  std::vector<Insertion> insertions;
  for (uint32_t place = 0; place < insts.size(); ++place) {
    const MachineInst& inst = insts[place];
    const OpcodeInfo& row = info(inst.opcode);
    addRegisters(masks, maskRead(inst));
    RegisterBits written;
    for (const Operand& result : inst.results())
      if (isOrdinaryScalar(result) && !row.isMemory()) addRegisters(written, result);
    if ((masks & written).any()) {
      if (inst.opcode == Opcode::p_symbol || inst.opcode == Opcode::s_swappc_b64) {
        // No wait can follow these in time. So a move of the pair to itself is the next write, and is waited for.
        insertions.push_back({place, {Opcode::s_mov_b64, {inst.operands[0]}, {inst.operands[0]}}});
        insertions.push_back({place, waitFor(kWaitForScalarResults)});
      } else {
        insertions.push_back({place + 1, waitFor(row.isVectorAlu() ? kWaitForMaskResults : kWaitForScalarResults)});
      }
      masks &= ~written;
    }
    if (inst.isCallOrReturn()) masks.set();
  }
  insertAll(insts, insertions);
}

/// A vector instruction may get a stale source if one of its VGPRs was written just before the scalar unit wrote EXEC,
/// and another just after.
void guardForwarding(std::vector<MachineInst>& insts) {
  // For how many vector instructions after the write of EXEC the second write may come, and the reader.
  constexpr unsigned kWriterShadow = 3, kReaderShadow = 8;
  std::vector<Insertion> insertions;
  RegisterBits fresh; // the VGPRs that were written just after EXEC
  unsigned since = 0; // vector instructions since EXEC was written
  const auto settle = [&] {
    fresh.reset();
    since = kReaderShadow;
  };
  const auto drain = [&](uint32_t place) {
    insertions.push_back({place, waitFor(kWaitForVectorResults)});
    settle();
  };
  const uint32_t end = firstBranch(insts);
  for (uint32_t place = 0; place < end; ++place) {
    const MachineInst& inst = insts[place];
    const OpcodeInfo& row = info(inst.opcode);
    const bool waits = inst.opcode == Opcode::s_waitcnt_depctr && inst.imm == kWaitForVectorResults;
    if (waits || row.isLdsOrVectorMemory() || inst.opcode == Opcode::s_endpgm) settle();
    if (inst.isCallOrReturn() && fresh.any()) drain(place);
    if (inst.isCallOrReturn() || (row.isScalarAlu() && writesExec(inst))) since = 0;
    if (!row.isVectorAlu() || since >= kReaderShadow) continue;

    RegisterBits read;
    forEachRead(inst, [&](const Operand& source) {
      if (source.isVector()) addRegisters(read, source);
    });
    if (read.count() > 1 && (read & fresh).any()) drain(place);
    if (since < kWriterShadow && inst.resultCount && inst.operands[0].isVector()) addRegisters(fresh, inst.operands[0]);
    if (++since >= kReaderShadow) settle();
  }
  if (fresh.any()) drain(end);
  insertAll(insts, insertions);
}

} // namespace

void resolveWave64Hazards(Context&, Function&, MachineFunction& code) {
  if (code.blocks.empty() || code.target->waveSize != 64 || !code.target->chip->has(Chip::kHalfWaveForwarding)) return;
  RegisterBits masks;
  if (code.makesCalls || !code.source->attributes.isKernel) masks.set();
  for (const MachineBlock& block : code.blocks)
    for (const MachineInst& inst : block.insts) addRegisters(masks, maskRead(inst));
  for (MachineBlock& block : code.blocks) {
    guardMasks(block.insts, masks);
    guardForwarding(block.insts);
  }
}

} // namespace burin::amdgpu
