// What the passes after register allocation share.
#pragma once

#include "amdgpu/machine.h"

#include <llvm/ADT/SmallVector.h>

#include <algorithm>
#include <bitset>

namespace burin::amdgpu {

inline constexpr unsigned kRegisterCount = reg::kAgpr0 + reg::kVgprCount;

/// A bit for each register.
using RegisterBits = std::bitset<kRegisterCount>;
inline void addRegisters(RegisterBits& bits, const Operand& operand) {
  for (unsigned i = 0; operand.isRegister() && i < operand.size; ++i) bits.set(operand.id + i);
}

/// These serve for waves of 32 too, which keep nothing in the high halves.
inline constexpr Operand kWholeVcc = Operand::ofRegister(reg::kVcc, 2), kWholeExec = Operand::ofRegister(reg::kExec, 2);

/// The count that waits for nothing: the most that a counter of vector accesses holds.
inline constexpr unsigned kNoWait = 63;

/// The field of s_waitcnt: how many accesses of each kind may stay in flight.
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

/// The counters in the field of s_waitcnt_depctr, which RDNA 4 calls s_wait_alu. Each counts writes that are under way.
namespace depctr {
inline constexpr int32_t kScalarWrites = 1;             // sa_sdst: by the scalar unit
inline constexpr int32_t kVectorWritesToVcc = 1 << 1;   // va_vcc
inline constexpr int32_t kVectorWritesToSgprs = 7 << 9; // va_sdst
inline constexpr int32_t kVectorWrites = 15 << 12;      // va_vdst: to VGPRs

/// The field that waits for some counters to be zero, and not for the others.
constexpr int32_t draining(int32_t counters) { return 0xffff & ~counters; }
} // namespace depctr
inline constexpr int32_t kWaitForVectorResults = depctr::draining(depctr::kVectorWrites);
inline constexpr int32_t kWaitForScalarResults = depctr::draining(depctr::kScalarWrites);
inline constexpr int32_t kWaitForMaskResults =
    depctr::draining(depctr::kVectorWritesToVcc | depctr::kVectorWritesToSgprs);

/// The field of s_delay_alu: a hint for the next instruction, a number of instructions to skip, and a hint for the one
/// after those.
inline constexpr BitField kDelayFirst{0, 4}, kDelaySkip{4, 3}, kDelaySecond{7, 4};

/// The message of s_sendmsg that hands a wave's VGPRs back.
inline constexpr int32_t kDeallocateVgprs = 3;

/// The branch that is taken where a conditional one is not.
inline Opcode oppositeBranch(Opcode branch) {
  using enum Opcode;
  constexpr Opcode kPairs[][2] = {
      {s_cbranch_scc0, s_cbranch_scc1}, {s_cbranch_vccz, s_cbranch_vccnz}, {s_cbranch_execz, s_cbranch_execnz}};
  for (const auto& [a, b] : kPairs)
    if (branch == a || branch == b) return branch == a ? b : a;
  return none;
}

/// Needs final branches. The block that it falls through to comes last.
inline llvm::SmallVector<BlockId, 2> successors(const MachineFunction& code, BlockId block) {
  llvm::SmallVector<BlockId, 2> found;
  const std::vector<MachineInst>& insts = code.blocks[block].insts;
  for (size_t i = insts.size(); i > 0 && insts[i - 1].isBranch(); --i) found.push_back(insts[i - 1].imm);
  const Opcode last = insts.empty() ? Opcode::none : insts.back().opcode;
  const bool fallsThrough = last != Opcode::s_branch && last != Opcode::s_endpgm && last != Opcode::s_setpc_b64;
  if (fallsThrough && block + 1 < code.blocks.size()) found.push_back(block + 1);
  return found;
}

/// Whether one of a block's successors starts a loop again.
inline bool goesBack(std::span<const BlockId> successors, BlockId block) {
  return std::ranges::any_of(successors, [&](BlockId to) { return to <= block; });
}

/// The place of the first of the branches that end a block.
inline size_t firstBranch(const std::vector<MachineInst>& insts) {
  size_t place = insts.size();
  while (place > 0 && insts[place - 1].isBranch()) --place;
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
  if (row.has(OpcodeInfo::ReadsResult) || inst.isDpp()) // DPP may leave some lanes as they were
    for (const Operand& result : inst.results()) visit(result);
}

inline bool overlap(const Operand& a, const Operand& b) {
  return a.isRegister() && b.isRegister() && a.id < b.id + b.size && b.id < a.id + a.size;
}

inline bool writesExec(const MachineInst& inst) {
  for (const Operand& result : inst.results())
    if (overlap(result, kWholeExec)) return true;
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
