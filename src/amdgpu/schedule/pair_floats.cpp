// CDNA adds or multiplies two floats in one instruction, if each source is one aligned pair of registers, read in any
// order. This finds such twins among the selected instructions, where that costs no move: values that have no place in
// a tuple yet are given one. Greedy, within a window; tuples that the code builds anyway decide first.
#include "amdgpu/passes.h"
#include "amdgpu/schedule/support.h"

#include <llvm/ADT/IntEqClasses.h>

#include <algorithm>

namespace burin::amdgpu {
namespace {

using enum Opcode;

/// How many instructions ahead a twin is looked for.
constexpr size_t kWindow = 64;
/// The most instructions that move up with a twin, because it needs their results.
constexpr size_t kMaxFeeders = 8;
/// In place of a group's partner: it has none yet; or it can have none, since it has a place in a tuple.
constexpr uint32_t kFree = ~0U, kPinned = ~1U;

Opcode packedForm(const MachineInst& inst) {
  const Opcode opcode = inst.opcode == v_fma_f32                               ? v_pk_fma_f32
                        : inst.opcode == v_mul_f32                             ? v_pk_mul_f32
                        : inst.opcode == v_add_f32 || inst.opcode == v_sub_f32 ? v_pk_add_f32
                                                                               : none;
  const auto isPlain = [](Operand operand) { return !(operand.modifiers & ~Operand::kNeg) && !operand.isRegister(); };
  return opcode != none && !inst.flags && !inst.outputModifier && std::ranges::all_of(inst.all(), isPlain) ? opcode
                                                                                                           : none;
}

/// A difference as a sum.
MachineInst normalised(MachineInst inst) {
  if (inst.opcode == v_sub_f32) inst.source(1).modifiers ^= Operand::kNeg;
  return inst;
}

/// Exchanges the factors of a packed fma that has op_sel:[0,1,0].
void avoidHighSecondFactor(MachineInst& fma) {
  const auto startsHigh = [&](unsigned index) { return fma.source(index).modifiers & Operand::kHighHalf; };
  if (startsHigh(0) || !startsHigh(1) || startsHigh(2)) return;
  std::swap(fma.source(0), fma.source(1));
  const unsigned ofFirst = fma.halfSources & 1, ofSecond = fma.halfSources >> 1 & 1, ofThird = fma.halfSources >> 2 & 1;
  fma.halfSources = ofSecond | ofFirst << 1 | ofThird << 2;
}

class FloatPairer {
public:
  explicit FloatPairer(MachineFunction& machine)
      : machine_(machine), temps_(machine.temps.size()), groups_(machine.temps.size()), copies_(machine.temps.size()) {}

  void run() {
    survey();
    for (MachineBlock& block : machine_.blocks) {
      const size_t count = block.insts.size();
      if (std::ranges::count_if(block.insts, [](const MachineInst& inst) { return packedForm(inst) != none; }) > 1)
        pairBlock(block.insts);
      base_ += count;
    }
    for (MachineBlock& block : machine_.blocks)
      for (MachineInst& inst : block.insts)
        for (Operand& operand : inst.all()) operand = placed(operand);
  }

private:
  struct TempFacts {
    uint32_t writtenAt = 0; // the last position, from 1
    Operand home;           // the half of a pair that stands for it
  };
  /// Of single dwords that copies connect, and that will so share a register.
  struct Group {
    uint32_t partner = kFree;
    bool isHigh = false;
  };

  bool isSingle(Operand operand) const {
    return operand.kind == Operand::Kind::VectorTemp && operand.id < temps_.size() &&
           machine_.temps[operand.id].size == 1;
  }
  /// The half of a pair that a single has been given, or else the operand itself.
  Operand placed(Operand operand) const {
    if (!isSingle(operand) || temps_[operand.id].home.isNone()) return operand;
    Operand home = temps_[operand.id].home;
    home.modifiers = operand.modifiers;
    return home;
  }
  uint32_t groupOf(Operand single) const { return copies_.findLeader(single.id); }

  void survey() {
    std::vector<std::pair<Operand, Operand>> inTuples; // a dword of one, and the single that is copied to or from it
    uint32_t position = 0;
    for (const MachineBlock& block : machine_.blocks) {
      for (const MachineInst& inst : block.insts) {
        ++position;
        for (const Operand result : inst.results())
          if (result.isTemp()) temps_[result.id].writtenAt = position;
        if (inst.opcode != p_copy) continue;
        const Operand to = inst.operands[0], from = inst.source(0);
        if (isSingle(to) && isSingle(from))
          copies_.join(to.id, from.id);
        else if (to.kind == from.kind && (isSingle(to) || isSingle(from)))
          inTuples.push_back(isSingle(to) ? std::pair(from, to) : std::pair(to, from));
      }
    }
    for (size_t i = 0; i < inTuples.size(); ++i) {
      const auto [dword, single] = inTuples[i];
      const auto [nextDword, next] = inTuples[std::min(i + 1, inTuples.size() - 1)];
      if (dword.offset % 2 == 0 && nextDword == dword.part(1) && mayJoinGroups(single, next))
        joinGroups(single, next);
      else if (groups_[groupOf(single)].partner == kFree)
        groups_[groupOf(single)].partner = kPinned;
    }
  }

  bool mayJoinGroups(Operand a, Operand b) const {
    const uint32_t first = groupOf(a), second = groupOf(b);
    return first != second &&
           (groups_[first].partner == second || (groups_[first].partner == kFree && groups_[second].partner == kFree));
  }
  void joinGroups(Operand low, Operand high) {
    if (groups_[groupOf(low)].partner != kFree) return;
    groups_[groupOf(low)] = {groupOf(high), false};
    groups_[groupOf(high)] = {groupOf(low), true};
  }

  enum class Fit : uint8_t {
    None,
    Free,    // they could be put side by side
    Settled, // they are already, or are the same
  };
  /// Whether one operand can give both.
  Fit fit(Operand a, Operand b) const {
    a = placed(a);
    b = placed(b);
    if (a == b) return Fit::Settled;
    if (!a.isTemp() || a.kind != b.kind || a.modifiers != b.modifiers) return Fit::None;
    if (!isSingle(a) || !isSingle(b)) {
      const bool areAlignedPair = a.id == b.id && (a.offset ^ b.offset) == 1;
      return areAlignedPair ? Fit::Settled : Fit::None;
    }
    return !mayJoinGroups(a, b) ? Fit::None : groups_[groupOf(a)].partner == kFree ? Fit::Free : Fit::Settled;
  }

  /// How many operands are side by side already; -1 if the two cannot be paired.
  int affinity(const MachineInst& a, const MachineInst& b) const {
    int settled = 0, scalars = 0;
    const size_t count = a.all().size();
    for (size_t i = 0; i < count; ++i) {
      const Fit found = fit(a.operands[i], b.operands[i]);
      scalars += a.operands[i].isScalar() || a.operands[i].kind == Operand::Kind::Literal;
      if (found == Fit::None || scalars > 1) return -1; // the constant bus takes one
      settled += found == Fit::Settled && a.operands[i] != b.operands[i];
      // No value can get two partners at once.
      for (size_t j = 0; j < i && isSingle(a.operands[i]) && a.operands[i].id != b.operands[i].id; ++j)
        if (clash(a.operands[i], b.operands[i], a.operands[j], b.operands[j])) return -1;
    }
    return settled;
  }
  /// Whether the pair of `a` and `b` has just one member in common with that of `c` and `d`.
  bool clash(Operand a, Operand b, Operand c, Operand d) const {
    if (!isSingle(b) || !isSingle(c) || !isSingle(d) || c.id == d.id) return false;
    const auto shared = [](uint32_t p, uint32_t q, uint32_t r, uint32_t s) {
      return (p == r) + (p == s) + (q == r) + (q == s);
    };
    return shared(a.id, b.id, c.id, d.id) == 1 || shared(groupOf(a), groupOf(b), groupOf(c), groupOf(d)) == 1;
  }

  void join(Operand a, Operand b) {
    if (!isSingle(placed(a)) || a.id == b.id) return;
    joinGroups(a, b);
    const Operand pair = machine_.addTemp(true, 2);
    for (const Operand half : {a, b}) temps_[half.id].home = pair.part(groups_[groupOf(half)].isHigh);
  }

  MachineInst pack(MachineInst low, MachineInst high) {
    for (size_t i = low.all().size(); i-- > 0;) join(low.operands[i], high.operands[i]);
    if (placed(low.operands[0]).offset) std::swap(low, high); // the results decide which is which
    MachineInst packed = low;
    packed.opcode = packedForm(low);
    packed.operands[0] = placed(low.operands[0]).part(0, 2);
    for (unsigned i = 0; i < low.sourceCount; ++i) {
      Operand& source = packed.source(i) = placed(low.source(i));
      if (low.source(i) == high.source(i)) continue; // one dword for both, until it has a register
      const bool startsHigh = source.offset & 1;
      source.offset &= ~1U;
      if (startsHigh)
        source.modifiers |= Operand::kHighHalf;
      else
        packed.halfSources |= 1 << i;
      source.size = 2;
    }
    return packed;
  }

  /// Whether the instruction at `place` can stand at `first`, once `feeders_` have moved before it.
  bool findFeeders(std::span<const MachineInst> insts, size_t first, size_t place) {
    feeders_.assign(1, place);
    for (size_t next = 0; next < feeders_.size(); ++next) {
      for (const Operand source : insts[feeders_[next]].sources()) {
        if (!source.isTemp()) continue;
        if (machine_.temps[source.id].kind != Temp::Kind::Single) return false;
        if (temps_[source.id].writtenAt <= base_ + first) continue; // it is there in time
        const size_t maker = temps_[source.id].writtenAt - base_ - 1;
        if (maker >= place || maker == first) return false;
        if (isDone_[maker] || std::ranges::find(feeders_, maker) != feeders_.end()) continue;
        const OpcodeInfo& row = info(insts[maker].opcode);
        const bool isMovable = row.isVectorAlu() && !row.has(OpcodeInfo::ReadsVcc | OpcodeInfo::Matrix) &&
                               !(insts[maker].flags & MachineInst::kInPlace) &&
                               insts[maker].operands[0].size == machine_.temps[source.id].size;
        if (!isMovable || packedForm(insts[maker]) != none || feeders_.size() > kMaxFeeders) return false;
        feeders_.push_back(maker);
      }
    }
    std::ranges::sort(feeders_);
    feeders_.pop_back(); // the instruction itself
    return true;
  }

  /// Gives its place, or 0 if there is none. The search ends at one that has an operand settled.
  size_t findTwin(std::span<const MachineInst> insts, size_t first, MachineInst& twin) {
    const MachineInst own = normalised(insts[first]);
    const Opcode form = packedForm(own);
    size_t best = 0;
    int most = -1;
    for (size_t i = first + 1; i < std::min(insts.size(), first + kWindow) && !isBoundary(insts[i]) && most < 1; ++i) {
      if (isDone_[i] || packedForm(insts[i]) != form) continue;
      MachineInst other = normalised(insts[i]);
      for (unsigned order = 0; order < 2; ++order, std::swap(other.source(0), other.source(1))) {
        const int score = affinity(own, other);
        if (score <= most || !findFeeders(insts, first, i)) continue;
        best = i;
        most = score;
        twin = other;
      }
    }
    return best;
  }

  void pairBlock(std::vector<MachineInst>& insts) {
    isDone_.assign(insts.size(), false);
    out_.clear();
    for (size_t first = 0; first < insts.size(); ++first) {
      if (isDone_[first]) continue;
      MachineInst twin;
      const size_t place = packedForm(insts[first]) == none ? 0 : findTwin(insts, first, twin);
      if (!place) {
        out_.push_back(insts[first]);
        continue;
      }
      findFeeders(insts, first, place);
      for (const size_t feeder : feeders_) {
        out_.push_back(insts[feeder]);
        isDone_[feeder] = true;
      }
      isDone_[place] = true;
      out_.push_back(pack(normalised(insts[first]), twin));
    }
    insts.assign(out_.begin(), out_.end());
  }

  MachineFunction& machine_;
  std::vector<TempFacts> temps_;
  std::vector<Group> groups_;
  llvm::IntEqClasses copies_;
  size_t base_ = 0; // the instructions before the block
  std::vector<bool> isDone_;
  llvm::SmallVector<size_t, kMaxFeeders + 2> feeders_;
  std::vector<MachineInst> out_;
};

} // namespace

void pairFloats(Context&, Function&, MachineFunction& machine) {
  if (machine.blocks.empty() || machine.target->has(Subtarget::kNoPackedFloats)) return;
  if (machine.target->chip->has(v_pk_fma_f32)) FloatPairer(machine).run();
}

void widenBroadcasts(Context&, Function&, MachineFunction& machine) {
  if (machine.blocks.empty() || !machine.target->chip->has(v_pk_fma_f32)) return;
  KernelResources& used = machine.resources;
  for (MachineBlock& block : machine.blocks) {
    for (MachineInst& inst : block.insts) {
      for (unsigned i = 0; info(inst.opcode).results[0] == OperandType::F32x2 && i < inst.sourceCount; ++i) {
        Operand& source = inst.source(i);
        if (!source.isRegister() || source.size == 2) continue;
        if (source.id & 1) { // both results read the high half of the pair
          --source.id;
          source.modifiers |= Operand::kHighHalf;
          inst.halfSources |= 1 << i;
        }
        source.size = 2;
        if (source.isVector()) used.vgprCount = std::max(used.vgprCount, source.id - reg::kVgpr0 + 2);
        if (source.id < reg::kSgprCount) used.sgprCount = std::max(used.sgprCount, source.id + 2);
      }
      if (inst.opcode == v_pk_fma_f32 && machine.target->chip->has(Chip::kPackedHighFactor))
        avoidHighSecondFactor(inst);
    }
  }
}

} // namespace burin::amdgpu
