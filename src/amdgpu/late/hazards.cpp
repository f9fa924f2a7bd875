// Separates the pairs of instructions that the hardware does not interlock. Needs final code, waits included.
//
// One sweep suffices: what is open at a backward branch is closed before it.
#include "amdgpu/late/passes.h"
#include "amdgpu/late/support.h"

#include <llvm/ADT/STLExtras.h>

namespace burin::amdgpu {
namespace {

/// A transcendental's result is safe to read once more than so many vector instructions have followed, or more than so
/// many other transcendentals.
constexpr unsigned kVectorShadow = 5, kTranscendentalShadow = 1;
/// Where more results than this meet at a join, every VGPR is taken to be one.
constexpr unsigned kMaxFreshResults = 8;

/// A transcendental's result that is not yet safe to read.
struct FreshResult {
  uint16_t first, end; // registers
  uint8_t vectorsSince = 0, transcendentalsSince = 0;

  bool operator==(const FreshResult&) const = default;
};
using FreshResults = llvm::SmallVector<FreshResult, 2>;

void include(FreshResults& into, const FreshResults& more) {
  for (const FreshResult& result : more)
    if (!llvm::is_contained(into, result)) into.push_back(result);
  if (into.size() > kMaxFreshResults) into = {{reg::kVgpr0, kRegisterCount}};
}

bool readsAny(std::span<const MachineInst> group, const FreshResults& fresh) {
  bool found = false;
  for (const MachineInst& inst : group) {
    forEachRead(inst, [&](const Operand& read) {
      for (const FreshResult& result : fresh) found |= read.id < result.end && result.first < read.id + read.size;
    });
  }
  return found;
}

void age(FreshResults& fresh, bool isTranscendental) {
  for (FreshResult& result : fresh) {
    ++result.vectorsSince;
    result.transcendentalsSince += isTranscendental;
  }
  llvm::erase_if(fresh, [](const FreshResult& result) {
    return result.vectorsSince > kVectorShadow || result.transcendentalsSince > kTranscendentalShadow;
  });
}

bool isMatrix(Opcode opcode) { return info(opcode).has(OpcodeInfo::Matrix); }

/// What must stand between two vector instructions, if anything. `previous` is null where it is not known.
std::optional<MachineInst> spacer(const Chip& chip, const MachineInst* previous, const MachineInst& inst) {
  if (info(inst.opcode).has(OpcodeInfo::Permutes) && chip.has(Chip::kPermuteAfterCompare) &&
      (!previous || writesExec(*previous))) {
    const Operand any = Operand::ofRegister(inst.source(0).id);
    return MachineInst(Opcode::v_mov_b32, {any}, {any}); // a v_nop would be discarded too early to count
  }
  if (isMatrix(inst.opcode) && chip.has(Chip::kChainedProducts)) {
    const bool isSparse = info(inst.opcode).has(OpcodeInfo::Sparse);
    auto feeds = [&](unsigned source) { return overlap(previous->operands[0], inst.source(source)); };
    if (!previous || (isMatrix(previous->opcode) && (feeds(0) || feeds(1) || (isSparse && feeds(2)))))
      return MachineInst(Opcode::v_nop, {}, {});
  }
  return std::nullopt;
}

/// Three instructions, or one of the vector ALU, must stand between an atomic on floats and s_denorm_mode. Any atomic
/// counts as one on floats, and in a function that has one, so does the start of a block.
void delayModeSwitches(MachineFunction& code) {
  constexpr int kGap = 3;
  const auto isAtomic = [](const MachineInst& inst) {
    return info(inst.opcode).isVectorMemory() && info(inst.opcode).has(OpcodeInfo::Atomic);
  };
  if (llvm::none_of(code.blocks, [&](const MachineBlock& block) { return llvm::any_of(block.insts, isAtomic); }))
    return;
  for (MachineBlock& block : code.blocks) {
    std::vector<Insertion> nops;
    bool isOpen = true; // an atomic may have come since the last vector instruction
    for (uint32_t place = 0; place < block.insts.size(); ++place) {
      const MachineInst& inst = block.insts[place];
      if (inst.opcode == Opcode::s_denorm_mode && isOpen) nops.push_back({place, {Opcode::s_nop, {}, {}, kGap - 1}});
      isOpen = isAtomic(inst) || (isOpen && !info(inst.opcode).isVectorAlu());
    }
    insertAll(block.insts, nops);
  }
}

} // namespace

void resolveHazards(Context&, Function&, MachineFunction& code) {
  if (code.blocks.empty()) return;
  const Chip& chip = *code.target->chip;
  if (chip.has(Chip::kModeAfterAtomic)) delayModeSwitches(code);
  const bool tracksTranscendentals = chip.has(Chip::kTranscendentalUse);
  if (!tracksTranscendentals && !chip.has(Chip::kPermuteAfterCompare) && !chip.has(Chip::kChainedProducts)) return;
  std::vector<FreshResults> starts(code.blocks.size());
  std::vector<Insertion> insertions;

  for (BlockId block = 0; block < code.blocks.size(); ++block) {
    std::vector<MachineInst>& insts = code.blocks[block].insts;
    FreshResults& fresh = starts[block];
    insertions.clear();
    auto drain = [&](uint32_t place) {
      insertions.push_back({place, {Opcode::s_waitcnt_depctr, {}, {}, kWaitForVectorResults}});
      fresh.clear();
    };

    const MachineInst* previous = nullptr;
    for (uint32_t place = 0; place < insts.size(); place += issuedTogether(insts, place).size()) {
      const MachineInst& inst = insts[place];
      const OpcodeInfo& row = info(inst.opcode);
      if (row.isLdsOrVectorMemory()) fresh.clear(); // these wait for the vector ALU
      if (inst.isCallOrReturn()) {
        if (!fresh.empty()) drain(place);
        previous = nullptr;
      }
      if (!row.isVectorAlu() || inst.opcode == Opcode::v_nop) continue;

      const bool isTranscendental = row.has(OpcodeInfo::Transcendental);
      if (!fresh.empty()) {
        if (readsAny(issuedTogether(insts, place), fresh)) drain(place);
        age(fresh, isTranscendental);
      }
      if (const auto between = spacer(chip, previous, inst)) insertions.push_back({place, *between});
      if (isTranscendental && tracksTranscendentals) {
        const auto first = static_cast<uint16_t>(inst.operands[0].id);
        fresh.push_back({first, static_cast<uint16_t>(first + inst.operands[0].size)});
      }
      previous = &inst;
    }

    if (!fresh.empty()) {
      const auto next = successors(code, block);
      if (goesBack(next, block))
        drain(firstBranch(insts));
      else
        for (BlockId to : next) include(starts[to], fresh);
    }
    insertAll(insts, insertions);
  }
}

} // namespace burin::amdgpu
