// What the passes after register allocation share.
#pragma once

#include "amdgpu/machine.h"

#include <llvm/ADT/SmallVector.h>

namespace burin::amdgpu {

inline constexpr unsigned kRegisterCount = reg::kAgpr0 + reg::kVgprCount;

/// In wave32 nothing is kept in its high half.
inline constexpr Operand kWholeVcc = Operand::ofRegister(reg::kVcc, 2);

inline constexpr unsigned kNoWait = 63;

/// The field of s_waitcnt.
struct WaitCounts {
  unsigned vector, lds, exports;

  static WaitCounts none(const Chip& chip) { return {kNoWait, chip.ldsCount.max(), chip.exportCount.max()}; }
  static WaitCounts decode(const Chip& chip, unsigned field) {
    return {chip.vectorCountLow.read(field) | chip.vectorCountHigh.read(field) << chip.vectorCountLow.width,
            chip.ldsCount.read(field), chip.exportCount.read(field)};
  }
  unsigned encode(const Chip& chip) const {
    return chip.vectorCountLow.holding(vector) | chip.vectorCountHigh.holding(vector >> chip.vectorCountLow.width) |
           chip.ldsCount.holding(lds) | chip.exportCount.holding(exports);
  }
  bool operator==(const WaitCounts&) const = default;
};

// The 16-bit fields of s_waitcnt_depctr, s_delay_alu and s_sendmsg.
inline constexpr int32_t kWaitForVectorResults = 0x0fff, kWaitForScalarResults = 0xfffe, kWaitForMaskResults = 0xf1fd;
inline constexpr unsigned kDelaySkipShift = 4, kDelaySecondShift = 7;
inline constexpr int32_t kDeallocateVgprs = 3;

inline llvm::SmallVector<BlockId, 2> successors(const MachineFunction& code, BlockId block) {
  llvm::SmallVector<BlockId, 2> found;
  const std::vector<MachineInst>& insts = code.blocks[block].insts;
  for (size_t i = insts.size(); i > 0 && info(insts[i - 1].opcode).has(OpcodeInfo::Branch); --i)
    found.push_back(insts[i - 1].imm);
  const Opcode last = insts.empty() ? Opcode::none : insts.back().opcode;
  const bool fallsThrough = last != Opcode::s_branch && last != Opcode::s_endpgm && last != Opcode::s_setpc_b64;
  if (fallsThrough && block + 1 < code.blocks.size()) found.push_back(block + 1);
  return found;
}

/// The place of the first of the branches that end a block.
inline size_t firstBranch(const std::vector<MachineInst>& insts) {
  size_t place = insts.size();
  while (place > 0 && info(insts[place - 1].opcode).has(OpcodeInfo::Branch)) --place;
  return place;
}

/// The instruction at `place`, with its partner if it starts a dual issue.
inline std::span<const MachineInst> issuedTogether(const std::vector<MachineInst>& insts, size_t place) {
  return {&insts[place], insts[place].flags & MachineInst::kDual ? 2U : 1U};
}

/// Calls `visit` with each register operand that an instruction reads. EXEC and SCC are left out where implicit.
template <typename Visitor>
void forEachRead(const MachineInst& inst, Visitor visit) {
  for (const Operand& source : inst.sources())
    if (source.isRegister()) visit(source);
  const OpcodeInfo& row = info(inst.opcode);
  if (row.has(OpcodeInfo::ReadsVcc)) visit(kWholeVcc);
  if (row.has(OpcodeInfo::ReadsResult) || inst.isDpp())
    for (const Operand& result : inst.results()) visit(result);
}

inline bool overlap(const Operand& a, const Operand& b) {
  return a.isRegister() && b.isRegister() && a.id < b.id + b.size && b.id < a.id + a.size;
}

inline bool writesExec(const MachineInst& inst) {
  for (const Operand& result : inst.results())
    if (overlap(result, Operand::ofRegister(reg::kExec, 2))) return true;
  return info(inst.opcode).has(OpcodeInfo::WritesExec);
}

/// An instruction to put before the one at `place`.
struct Insertion {
  uint32_t place;
  MachineInst inst;
};

/// `insertions` are in order of place. Each instruction moves once.
inline void insertAll(std::vector<MachineInst>& insts, std::span<const Insertion> insertions) {
  if (insertions.empty()) return;
  size_t end = insts.size();
  insts.resize(end + insertions.size());
  for (size_t i = insertions.size(); i-- > 0;) {
    const size_t place = insertions[i].place;
    std::move_backward(insts.begin() + place, insts.begin() + end, insts.begin() + end + i + 1);
    insts[place + i] = insertions[i].inst;
    end = place;
  }
}

} // namespace burin::amdgpu
