// Two LDS accesses of one size, at constant distances from one address, become one instruction with two offsets. A pair
// is loaded at its first member, or stored at its last. Works within blocks, on freshly selected code.
#include "amdgpu/select/pair_lds.h"

#include "amdgpu/constants.h"
#include "amdgpu/schedule/support.h"
#include "amdgpu/select/support.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

using enum Opcode;

struct PairForms {
  Opcode single, near, far; // the offsets of `near` count elements, and those of `far` runs of kFarStride
  int32_t bytes;
};
constexpr PairForms kForms[] = {
    {ds_load_b32, ds_load_2addr_b32, ds_load_2addr_stride64_b32, 4},
    {ds_load_b64, ds_load_2addr_b64, ds_load_2addr_stride64_b64, 8},
    {ds_store_b32, ds_store_2addr_b32, ds_store_2addr_stride64_b32, 4},
    {ds_store_b64, ds_store_2addr_b64, ds_store_2addr_stride64_b64, 8},
};
constexpr int32_t kFarStride = 64, kOffsetCount = kMaxPairedOffset + 1;

/// How many accesses wait for a partner, and for how many instructions. Data is held in registers all that while.
constexpr size_t kMaxWaiting = 32;
constexpr ptrdiff_t kMaxDistance = 128;
/// An addition to the address pays if it brings so many pairs within reach.
constexpr size_t kMinPairsForBase = 2;

const PairForms* pairFormsOf(const MachineInst& inst) {
  const PairForms* found = std::ranges::find(kForms, inst.opcode, &PairForms::single);
  return found == std::end(kForms) || inst.flags & MachineInst::kOrdered || !inst.source(0).isTemp() ? nullptr : found;
}

bool fits(int32_t offset, int32_t unit) { return offset % unit == 0 && offset / unit < kOffsetCount; }

/// What must be added to the address for two offsets to fit; none if no base serves.
std::optional<int32_t> baseFor(int32_t a, int32_t b, int32_t bytes) {
  const int32_t nearReach = bytes * kOffsetCount;
  const int32_t roundBase = std::min(a, b) & -nearReach; // round, so that other pairs can share it
  for (const int32_t base : {0, roundBase})
    for (const int32_t unit : {bytes, bytes * kFarStride})
      if (fits(a - base, unit) && fits(b - base, unit)) return base;
  return std::nullopt;
}

class Pairer {
public:
  explicit Pairer(MachineFunction& machine)
      : machine_(machine), homes_(machine.temps.size()), renamed_(machine.temps.size()) {}

  void run() {
    findHomes();
    for (MachineBlock& block : machine_.blocks) {
      findPairs(block.insts);
      if (!pairs_.empty()) joinPairs(block.insts);
    }
    const bool addedTemps = machine_.temps.size() != renamed_.size();
    if (!addedTemps) return;
    for (MachineBlock& block : machine_.blocks)
      for (MachineInst& inst : block.insts)
        for (Operand& source : inst.sources()) {
          if (!source.isTemp() || source.id >= renamed_.size() || renamed_[source.id].isNone()) continue;
          source.offset += renamed_[source.id].offset;
          source.id = renamed_[source.id].id;
        }
  }

private:
  struct Pair {
    MachineInst *first, *second; // in the order of their data
    int32_t base;                // what must be added to their address
    uint32_t stretch;            // how many boundaries come before them

    MachineInst* place() const { return first->resultCount ? std::min(first, second) : std::max(first, second); }
  };

  void findHomes() {
    for (const MachineBlock& block : machine_.blocks) {
      for (const MachineInst& inst : block.insts) {
        if (inst.opcode != p_copy) continue;
        const Operand to = inst.operands[0], from = inst.source(0);
        if (to.isTemp() && from.isTemp() && from.offset == 0 &&
            machine_.temps[to.id].size > machine_.temps[from.id].size)
          homes_[from.id] = to;
      }
    }
  }

  /// Whether it loads only a part of its temporary.
  bool loadsPiece(const MachineInst& inst) const {
    return inst.resultCount && machine_.temps[inst.operands[0].id].size != inst.operands[0].size;
  }

  /// A loaded value that goes into a longer tuple must land where the tuple wants it, or it would be copied there.
  bool mayLandSideBySide(const MachineInst& first, const MachineInst& second) const {
    if (!first.resultCount) return true;
    const Operand a = homes_[first.operands[0].id], b = homes_[second.operands[0].id];
    if (a.isNone() || b.isNone()) return a == b;
    return a.id == b.id && a.offset + first.operands[0].size == b.offset &&
           a.offset % machine_.target->chip->vgprTupleAlignment == 0;
  }

  /// Whether a waiting access cannot be joined with one that comes after `inst`.
  static bool separates(const MachineInst& inst, const MachineInst& waiting) {
    const bool onlyReads = !info(inst.opcode).has(OpcodeInfo::Store | OpcodeInfo::Atomic | OpcodeInfo::ToLds);
    if (waiting.resultCount) return !onlyReads;
    // A store can wait only past other stores, to other bytes from the same address.
    const PairForms* forms = pairFormsOf(inst);
    if (!forms || onlyReads || inst.source(0) != waiting.source(0)) return true;
    return inst.imm < waiting.imm + pairFormsOf(waiting)->bytes && waiting.imm < inst.imm + forms->bytes;
  }

  void findPairs(std::vector<MachineInst>& insts) {
    pairs_.clear();
    llvm::SmallVector<MachineInst*, kMaxWaiting> waiting;
    uint32_t stretch = 0;
    for (MachineInst& inst : insts) {
      if (isBoundary(inst)) {
        waiting.clear();
        ++stretch;
        continue;
      }
      const OpcodeInfo& row = info(inst.opcode);
      if (row.format != Format::Ds && row.format != Format::Flat && !row.has(OpcodeInfo::ToLds)) continue;
      llvm::erase_if(waiting,
                     [&](MachineInst* other) { return &inst - other > kMaxDistance || separates(inst, *other); });
      const PairForms* forms = pairFormsOf(inst);
      if (!forms || loadsPiece(inst)) continue;

      std::optional<Pair> best;
      for (MachineInst* other : waiting) {
        if (other->opcode != inst.opcode || other->source(0) != inst.source(0)) continue;
        const std::optional<int32_t> base = baseFor(other->imm, inst.imm, forms->bytes);
        if (!base) continue;
        const bool isBetter = !best || (*base == 0 && best->base != 0); // it spares an addition
        if (!isBetter) continue;
        if (mayLandSideBySide(*other, inst))
          best = Pair{other, &inst, *base, stretch};
        else if (mayLandSideBySide(inst, *other))
          best = Pair{&inst, other, *base, stretch};
      }
      if (best) {
        llvm::erase_if(waiting, [&](const MachineInst* each) { return each == std::min(best->first, best->second); });
        pairs_.push_back(*best);
      } else {
        if (waiting.size() == kMaxWaiting) waiting.erase(waiting.begin());
        waiting.push_back(&inst);
      }
    }
  }

  void joinPairs(std::vector<MachineInst>& insts) {
    const auto baseOf = [](const Pair& pair) {
      return std::tuple(pair.stretch, pair.first->source(0).id, pair.first->source(0).offset, pair.base);
    };
    std::ranges::sort(pairs_, {}, [&](const Pair& pair) { return std::pair(baseOf(pair), pair.place()); });
    std::vector<std::pair<const MachineInst*, MachineInst>> additions;
    for (auto next = pairs_.begin(); next != pairs_.end();) {
      const auto begin = next;
      next = std::find_if(begin, pairs_.end(), [&](const Pair& pair) { return baseOf(pair) != baseOf(*begin); });
      Operand address = begin->first->source(0);
      if (begin->base) {
        if (std::cmp_less(next - begin, kMinPairsForBase)) continue;
        const MachineInst sum(v_add_nc_u32, {machine_.addTemp(true)}, {constant32(begin->base), address});
        additions.emplace_back(begin->place(), sum);
        address = sum.operands[0];
      }
      for (const Pair& pair : std::span(begin, next)) join(pair, address);
    }

    std::ranges::sort(additions, {}, [](const auto& addition) { return addition.first; });
    std::vector<MachineInst> out;
    out.reserve(insts.size());
    auto addition = additions.begin();
    for (const MachineInst& inst : insts) {
      if (addition != additions.end() && addition->first == &inst) out.push_back(addition++->second);
      if (inst.opcode != none) out.push_back(inst);
    }
    insts = std::move(out);
  }

  void join(const Pair& pair, Operand address) {
    const MachineInst first = *pair.first, second = *pair.second;
    const PairForms& forms = *pairFormsOf(first);
    const int32_t a = first.imm - pair.base, b = second.imm - pair.base;
    const bool isNear = fits(a, forms.bytes) && fits(b, forms.bytes);
    const int32_t unit = forms.bytes * (isNear ? 1 : kFarStride);
    const Opcode opcode = isNear ? forms.near : forms.far;
    const int32_t offsets = pairedOffsets(a / unit, b / unit);
    MachineInst joined;
    if (first.resultCount) {
      const unsigned size = first.operands[0].size;
      const Operand both = machine_.addTemp(true, 2 * size);
      renamed_[first.operands[0].id] = both.part(0, size);
      renamed_[second.operands[0].id] = both.part(size, size);
      joined = {opcode, {both}, {address}, offsets};
    } else {
      joined = {opcode, {}, {address, first.source(1), second.source(1)}, offsets};
    }
    joined.flags = first.flags & second.flags;
    joined.ldsFills = first.ldsFills & second.ldsFills; // the fills that both are apart from
    joined.footprint =
        machine_.addFootprint(unite(machine_.footprints[first.footprint], machine_.footprints[second.footprint]));
    joined.location = pair.place()->location;
    pair.first->opcode = pair.second->opcode = none;
    *pair.place() = joined;
  }

  MachineFunction& machine_;
  std::vector<Operand> homes_;   // for each temporary, the place in a longer tuple that it is copied to
  std::vector<Operand> renamed_; // for each that a pair now loads, its part of the pair's result
  std::vector<Pair> pairs_;
};

} // namespace

void pairLdsAccesses(MachineFunction& machine) {
  const auto hasTwo = [](const MachineBlock& block) { return std::ranges::count_if(block.insts, pairFormsOf) > 1; };
  if (std::ranges::any_of(machine.blocks, hasTwo)) Pairer(machine).run();
}

} // namespace burin::amdgpu
