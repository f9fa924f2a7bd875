// On RDNA 4, once the vector unit has read a pair of SGPRs, later writes to the pair are not interlocked against their
// readers. This puts s_wait_alu between the two. Needs final code.
//
// One sweep suffices: a loop counts all its reads as made before it starts, and closes its writes before it repeats.
#include "amdgpu/late/passes.h"
#include "amdgpu/late/support.h"

namespace burin::amdgpu {
namespace {

using Scalars = unsigned __int128;
constexpr Scalars kVccBits = Scalars{3} << reg::kVcc, kEvenBits = ~Scalars{0} / 3;
/// The fields of s_wait_alu, which waits for those that are zero.
constexpr int32_t kNoField = 0xffff, kScalarField = 1, kVccField = 2, kVectorField = 7 << 9;

Scalars bitsOf(const Operand& operand) {
  return operand.isRegister() && operand.id < reg::kTrap0 ? Scalars{lowMask(operand.size)} << operand.id : 0;
}
Scalars wholePairs(Scalars registers) { return ((registers | registers >> 1) & kEvenBits) * 3; }

Scalars readBy(std::span<const MachineInst> group) {
  Scalars read = 0;
  for (const MachineInst& inst : group) forEachRead(inst, [&](const Operand& source) { read |= bitsOf(source); });
  return read;
}

/// Writes that may not have landed.
struct Pending {
  Scalars byScalar = 0, byVector = 0;

  int32_t fieldsFor(Scalars read, bool isVector) const {
    const Scalars late = isVector ? byVector & read : 0;
    return (byScalar & read ? kScalarField : 0) | (late & kVccBits ? kVccField : 0) |
           (late & ~kVccBits ? kVectorField : 0);
  }
  void land(int32_t fields) {
    if (fields & kScalarField) byScalar = 0;
    if (fields & kVccField) byVector &= ~kVccBits;
    if (fields & kVectorField) byVector &= kVccBits;
  }
};

/// For each block, what the vector unit may have read before it.
std::vector<Scalars> watchedAtStarts(const MachineFunction& code) {
  std::vector<Scalars> read(code.blocks.size()); // up to the end of each block
  std::vector<BlockId> loopEnds(code.blocks.size(), kNoBlock);
  const Scalars atEntry = code.makesCalls || !code.source->attributes.isKernel ? ~Scalars{0} : 0;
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
      const int32_t fields = pending.fieldsFor(read, isVector);
      if (!fields) return;
      insertions.push_back({static_cast<uint32_t>(place), {Opcode::s_waitcnt_depctr, {}, {}, kNoField & ~fields}});
      pending.land(fields);
    };

    const size_t end = firstBranch(insts);
    for (size_t place = 0; place < end; place += issuedTogether(insts, place).size()) {
      const MachineInst& inst = insts[place];
      const OpcodeInfo& row = info(inst.opcode);
      const bool isVector = row.isVectorAlu();
      if (row.format == Format::Smem || row.format == Format::Buffer || row.format == Format::Image) pending = {};
      if (!isVector && !row.isScalarAlu() && inst.opcode != Opcode::p_symbol) continue;
      const bool leaves = inst.opcode == Opcode::s_swappc_b64 || inst.opcode == Opcode::s_setpc_b64;
      const Scalars read = leaves ? ~Scalars{0} : readBy(issuedTogether(insts, place));
      waitFor(read, isVector || leaves, place);
      if (isVector) watched |= wholePairs(read);
      for (const Operand& result : inst.results())
        (isVector ? pending.byVector : pending.byScalar) |= bitsOf(result) & watched;
    }

    const auto next = successors(code, block);
    if (std::ranges::any_of(next, [&](BlockId to) { return to <= block; })) waitFor(~Scalars{0}, true, end);
    for (const BlockId to : next)
      starts[to] = {starts[to].byScalar | pending.byScalar, starts[to].byVector | pending.byVector};
    insertAll(insts, insertions);
  }
}

} // namespace burin::amdgpu
