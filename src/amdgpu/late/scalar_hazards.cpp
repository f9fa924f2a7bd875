// On RDNA 4, once the vector unit has read a pair of SGPRs, later writes to the pair are not interlocked against their
// readers. This puts s_wait_alu between the two. Needs final code.
//
// Such a pair is called "watched" here.
//
// One sweep suffices: a loop counts all its reads as made before it starts, and closes its writes before it repeats.
#include "amdgpu/late/passes.h"
#include "amdgpu/late/support.h"

namespace burin::amdgpu {
namespace {

/// A bit for each SGPR, and for the two of VCC.
using Scalars = unsigned __int128;
constexpr Scalars kAllScalars = ~Scalars{0}, kVccBits = Scalars{0b11} << reg::kVcc;

Scalars bitsOf(const Operand& operand) {
  return operand.isRegister() && operand.id < reg::kTrap0 ? Scalars{lowMask(operand.size)} << operand.id : 0;
}

/// Adds to each register the other of its aligned pair.
Scalars wholePairs(Scalars registers) {
  constexpr Scalars kEvenBits = kAllScalars / 3; // 0b...0101
  const Scalars lows = (registers | registers >> 1) & kEvenBits;
  return lows | lows << 1;
}

Scalars readBy(std::span<const MachineInst> group) {
  Scalars read = 0;
  for (const MachineInst& inst : group) forEachRead(inst, [&](const Operand& source) { read |= bitsOf(source); });
  return read;
}

/// Writes that may not have landed.
struct Pending {
  Scalars byScalar = 0, byVector = 0;

  /// The counters that must drain before a read. Only the vector unit has to wait for its own writes.
  int32_t countersFor(Scalars read, bool isVector) const {
    const Scalars late = isVector ? byVector & read : 0;
    return (byScalar & read ? depctr::kScalarWrites : 0) | (late & kVccBits ? depctr::kVectorWritesToVcc : 0) |
           (late & ~kVccBits ? depctr::kVectorWritesToSgprs : 0);
  }
  void land(int32_t counters) {
    if (counters & depctr::kScalarWrites) byScalar = 0;
    if (counters & depctr::kVectorWritesToVcc) byVector &= ~kVccBits;
    if (counters & depctr::kVectorWritesToSgprs) byVector &= kVccBits;
  }
};

/// For each block, what the vector unit may have read before it.
std::vector<Scalars> watchedAtStarts(const MachineFunction& code) {
  std::vector<Scalars> read(code.blocks.size());               // up to the end of each block
  std::vector<BlockId> loopEnds(code.blocks.size(), kNoBlock); // by header
  const Scalars atEntry = code.makesCalls || !code.source->attributes.isKernel ? kAllScalars : 0;
  Scalars all = atEntry;
  for (BlockId block = 0; block < read.size(); ++block) {
    for (const MachineInst& inst : code.blocks[block].insts)
      if (info(inst.opcode).isVectorAlu()) all |= readBy({&inst, 1});
    read[block] = wholePairs(all);
    for (const BlockId to : successors(code, block))
      if (to <= block) loopEnds[to] = block;
  }
  // Loops that overlap count as one.
  std::vector<Scalars> starts(read.size());
  for (BlockId block = 0; block < read.size(); ++block) {
    starts[block] = block ? read[block - 1] : atEntry;
    if (loopEnds[block] == kNoBlock) continue;
    BlockId last = block;
    for (BlockId inner = block; inner <= last; ++inner)
      if (loopEnds[inner] != kNoBlock) last = std::max(last, loopEnds[inner]);
    std::fill(&starts[block], &starts[last] + 1, read[last]);
    block = last;
  }
  return starts;
}

} // namespace

void resolveScalarHazards(Context&, Function&, MachineFunction& code) {
  if (code.blocks.empty() || !code.target->chip->has(Chip::kScalarReuse)) return;
  const std::vector<Scalars> watchedAtStart = watchedAtStarts(code);
  std::vector<Pending> starts(code.blocks.size());
  std::vector<Insertion> insertions;
  for (BlockId block = 0; block < code.blocks.size(); ++block) {
    std::vector<MachineInst>& insts = code.blocks[block].insts;
    Scalars watched = watchedAtStart[block];
    Pending pending = starts[block];
    insertions.clear();
    const auto waitFor = [&](Scalars read, bool isVector, size_t place) {
      const int32_t counters = pending.countersFor(read, isVector);
      if (!counters) return;
      insertions.push_back(
          {static_cast<uint32_t>(place), {Opcode::s_waitcnt_depctr, {}, {}, depctr::draining(counters)}});
      pending.land(counters);
    };

    const size_t end = firstBranch(insts);
    for (size_t place = 0; place < end; place += issuedTogether(insts, place).size()) {
      const MachineInst& inst = insts[place];
      const OpcodeInfo& row = info(inst.opcode);
      const bool isVector = row.isVectorAlu();
      // These accesses end the hazard for all earlier writes, as LLVM has it too.
      if (row.format == Format::Smem || row.format == Format::Buffer || row.format == Format::Image) pending = {};
      if (!isVector && !row.isScalarAlu() && inst.opcode != Opcode::p_symbol) continue;
      const bool leaves = inst.isCallOrReturn();
      const Scalars read = leaves ? kAllScalars : readBy(issuedTogether(insts, place));
      waitFor(read, isVector || leaves, place);
      if (isVector) watched |= wholePairs(read);
      for (const Operand& result : inst.results())
        (isVector ? pending.byVector : pending.byScalar) |= bitsOf(result) & watched;
    }

    const auto next = successors(code, block);
    if (goesBack(next, block)) waitFor(kAllScalars, /*isVector=*/true, end);
    for (const BlockId to : next)
      starts[to] = {starts[to].byScalar | pending.byScalar, starts[to].byVector | pending.byVector};
    insertAll(insts, insertions);
  }
}

} // namespace burin::amdgpu
