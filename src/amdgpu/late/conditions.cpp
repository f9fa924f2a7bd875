// Drops the scalar instructions that only pass a condition on: a compare that narrows EXEC becomes v_cmpx, and a test
// against zero reuses the SCC of the instruction that made the value. Needs registers and final branches.
#include "amdgpu/constants.h"
#include "amdgpu/late/passes.h"
#include "amdgpu/late/support.h"
#include "amdgpu/sub_dword.h"

#include <llvm/ADT/STLExtras.h>

namespace burin::amdgpu {
namespace {

using enum Opcode;

/// If liveness has not settled after this many sweeps, the function is left as it is.
constexpr unsigned kMaxSweeps = 16;
/// How far before a test its value may have been made.
constexpr size_t kMaxLookBack = 8;

/// A bit for each scalar register. SCC takes that of `null`, which is never live.
using Scalars = unsigned __int128;
constexpr unsigned kExecHigh = reg::kExec + 1; // the last of them
constexpr Scalars kSccBit = Scalars{1} << reg::kNull;

Scalars bitsOf(const Operand& operand) {
  if (!operand.isRegister() || operand.id == reg::kNull) return 0;
  if (operand.id <= kExecHigh) return Scalars{lowMask(operand.size)} << operand.id;
  return operand.id == reg::kScc ? kSccBit : 0;
}

struct Effect {
  Scalars read = 0, written = 0;

  Scalars liveBefore(Scalars liveAfter) const { return (liveAfter & ~written) | read; }
};

inline Effect effectOf(const MachineInst& inst) {
  const OpcodeInfo& row = info(inst.opcode);
  Effect effect{row.has(OpcodeInfo::ReadsScc) ? kSccBit : 0, row.has(OpcodeInfo::WritesScc) ? kSccBit : 0};
  forEachRead(inst, [&](const Operand& source) {
    if (source.id < reg::kVgpr0) effect.read |= bitsOf(source);
  });
  for (const Operand& result : inst.results())
    if (result.id < reg::kVgpr0) effect.written |= bitsOf(result);
  if (inst.isCallOrReturn()) effect.read = ~Scalars{0};
  return effect;
}

/// `EXEC &= mask` or `EXEC &= ~mask`, perhaps saving the old EXEC.
struct Narrowing {
  Operand mask, saved;
  bool inverts;
};

std::optional<Narrowing> asNarrowing(const MachineInst& inst) {
  switch (inst.opcode) {
  case s_and_saveexec_b32:
  case s_and_saveexec_b64: return Narrowing{inst.source(0), inst.operands[0], false};
  case s_and_not0_saveexec_b32:
  case s_and_not0_saveexec_b64: return Narrowing{inst.source(0), inst.operands[0], true};
  case s_and_b32:
  case s_and_b64:
    if (inst.operands[0].isExec() && inst.source(1).isExec()) return Narrowing{inst.source(0), {}, false};
    [[fallthrough]];
  case s_and_not1_b32:
  case s_and_not1_b64:
    if (inst.operands[0].isExec() && inst.source(0).isExec())
      return Narrowing{inst.source(1), {}, inst.opcode != s_and_b32 && inst.opcode != s_and_b64};
    return std::nullopt;
  default: return std::nullopt;
  }
}

/// Where `compare` makes the mask for the `inst` that follows it, the two become a move that saves EXEC, if that is
/// needed, and a v_cmpx.
void narrowByCompare(const Chip& chip, MachineInst& compare, MachineInst& inst, const Narrowing& narrowing,
                     Scalars liveAfter) {
  if (info(compare.opcode).format != Format::Vopc || compare.resultCount != 1 || compare.operands[0] != narrowing.mask)
    return;
  const Scalars saved = bitsOf(narrowing.saved) & liveAfter;
  const Opcode opcode = info(narrowing.inverts ? info(compare.opcode).inverse : compare.opcode).toExec;
  // v_cmpx writes neither the mask nor SCC, and EXEC is now saved before the compare reads its sources.
  const bool losesLiveValue = liveAfter & ~saved & (bitsOf(narrowing.mask) | kSccBit);
  if (!chip.has(opcode) || sdwa::isUsed(compare, chip) || losesLiveValue || (saved & effectOf(compare).read)) return;
  inst = MachineInst(opcode, {}, {compare.source(0), compare.source(1)});
  inst.flags = compare.flags;
  const uint8_t size = narrowing.mask.size;
  compare =
      saved ? MachineInst(size == 1 ? s_mov_b32 : s_mov_b64, {narrowing.saved}, {Operand::ofRegister(reg::kExec, size)})
            : MachineInst();
}

bool isZeroTest(const MachineInst& inst) {
  return (inst.opcode == s_cmp_eq_u32 || inst.opcode == s_cmp_lg_u32) && inst.source(1) == inlineInteger(0);
}

bool setsSccIfNonZero(Opcode opcode) {
  constexpr Opcode kOpcodes[] = {s_and_b32,  s_or_b32,       s_xor_b32,     s_nand_b32, s_nor_b32,
                                 s_xnor_b32, s_and_not1_b32, s_or_not1_b32, s_not_b32,  s_lshl_b32,
                                 s_lshr_b32, s_ashr_i32,     s_bfe_u32,     s_bfe_i32};
  return llvm::is_contained(kOpcodes, opcode);
}

/// Drops the test against zero at `place`, if the instruction that made the value has left the answer in SCC. `readers`
/// are the instructions that use the test's SCC.
void reuseScc(std::vector<MachineInst>& insts, size_t place, std::span<MachineInst* const> readers) {
  const Operand tested = insts[place].source(0);
  size_t maker = place; // the last to write either the value or SCC
  do {
    if (maker == 0 || place - maker == kMaxLookBack) return;
  } while (!(effectOf(insts[--maker]).written & (bitsOf(tested) | kSccBit)));
  const bool testsExec = tested.id >= reg::kExec; // which some instructions write without naming it
  if (!setsSccIfNonZero(insts[maker].opcode) || insts[maker].operands[0] != tested || testsExec) return;

  if (insts[place].opcode == s_cmp_eq_u32) { // SCC will say the opposite
    auto selects = [](const MachineInst* inst) {
      return inst->opcode == s_cselect_b32 || inst->opcode == s_cselect_b64;
    };
    auto isInvertible = [&](const MachineInst* inst) { return selects(inst) || inst->isBranch(); };
    if (!llvm::all_of(readers, isInvertible)) return;
    for (MachineInst* reader : readers) {
      if (selects(reader))
        std::swap(reader->source(0), reader->source(1));
      else
        reader->opcode = oppositeBranch(reader->opcode);
    }
  }
  insts[place] = MachineInst();
}

struct BlockFacts {
  Effect effect;
  Scalars liveOut = 0;
  size_t firstCandidate = SIZE_MAX; // the place of its first test against zero, or narrowing
  llvm::SmallVector<BlockId, 2> successors;
};

void foldBlock(const Chip& chip, std::vector<MachineInst>& insts, const BlockFacts& facts) {
  Scalars live = facts.liveOut;
  llvm::SmallVector<MachineInst*> readers; // of the SCC at hand
  bool sccEscapes = (live & kSccBit) != 0; // it has readers in other blocks too
  for (size_t place = insts.size(); place-- > facts.firstCandidate;) {
    MachineInst& inst = insts[place];
    if (const auto narrowing = asNarrowing(inst); narrowing && place > 0)
      narrowByCompare(chip, insts[place - 1], inst, *narrowing, live);
    else if (isZeroTest(inst) && !sccEscapes)
      reuseScc(insts, place, readers);

    const Effect effect = effectOf(inst);
    live = effect.liveBefore(live);
    if (effect.written & kSccBit) {
      readers.clear();
      sccEscapes = false;
    }
    if (effect.read & kSccBit) readers.push_back(&inst);
  }
  std::erase_if(insts, [](const MachineInst& inst) { return inst.opcode == none; });
}

} // namespace

void foldConditions(Context&, Function&, MachineFunction& code) {
  std::vector<BlockFacts> facts(code.blocks.size());
  for (BlockId block = 0; block < facts.size(); ++block) {
    const std::vector<MachineInst>& insts = code.blocks[block].insts;
    facts[block].successors = successors(code, block);
    Effect& whole = facts[block].effect;
    for (size_t place = insts.size(); place-- > 0;) {
      const Effect effect = effectOf(insts[place]);
      whole = {effect.liveBefore(whole.read), whole.written | effect.written};
      if (isZeroTest(insts[place]) || asNarrowing(insts[place])) facts[block].firstCandidate = place;
    }
  }

  bool grew = true;
  for (unsigned sweep = 0; std::exchange(grew, false); ++sweep) {
    if (sweep == kMaxSweeps) return;
    for (BlockId block = facts.size(); block-- > 0;) {
      Scalars live = 0;
      for (const BlockId next : facts[block].successors) live |= facts[next].effect.liveBefore(facts[next].liveOut);
      grew |= std::exchange(facts[block].liveOut, live) != live;
    }
  }
  for (BlockId block = 0; block < facts.size(); ++block)
    if (facts[block].firstCandidate != SIZE_MAX) foldBlock(*code.target->chip, code.blocks[block].insts, facts[block]);
}

} // namespace burin::amdgpu
