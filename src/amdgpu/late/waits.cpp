// Inserts a wait before each use or overwrite of a register that a memory instruction has yet to fill, and turns
// p_wait into the waits that it needs. Needs final branches; nothing may move afterwards.
//
// A counter holds the number of accesses in flight. Where they finish in order, waiting for it to fall to n covers all
// but the last n. Blocks are revisited until what may be in flight at their starts stops growing.
#include "amdgpu/late/early_needs.h"
#include "amdgpu/late/passes.h"
#include "amdgpu/late/support.h"
#include "amdgpu/memory_ops.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace burin::amdgpu {
namespace {

/// A chip has some of these. kLoads counts whatever vector accesses have no counter of their own, and kLds likewise.
enum Counter : uint8_t { kLoads, kLds, kSamples, kScalars, kStores, kCounterCount };
constexpr unsigned kAllCounters = (1 << kCounterCount) - 1;
/// So many of the first counters count accesses that fill registers: where they are split, and where they are not.
constexpr unsigned kFillingCounters = kStores, kJointCounters = kSamples;

/// Which counter serves each kind of access on a chip.
struct Counters {
  explicit Counters(const Chip& chip)
      : areSplit(chip.has(Chip::kSplitCounters)), samples(areSplit ? kSamples : kLoads),
        scalars(areSplit ? kScalars : kLds), stores(chip.has(Chip::kStoreCounter) ? kStores : kLoads) {}

  /// A bit for each counter, from those of WaitFor.
  unsigned of(unsigned kinds) const {
    return (kinds & kWaitVectorLoads ? 1 << kLoads | 1 << samples : 0) | (kinds & kWaitVectorStores ? 1 << stores : 0) |
           (kinds & kWaitLdsAndScalar ? 1 << kLds | 1 << scalars : 0);
  }

  bool areSplit;
  Counter samples, scalars, stores;
};

/// A load that fills LDS keeps no order with other accesses to it. So LDS is tracked as if it were registers, with
/// numbers that are otherwise those of constants. Each set of such loads (MachineInst::ldsFills) writes one register of
/// kLdsFills, and a load of no set writes its last. All other accesses to LDS write kLdsAccesses.
constexpr Operand kLdsFills = Operand::ofRegister(reg::kExec + 2, SourceLocation::kFillSets + 1);
constexpr Operand kLdsAccesses = Operand::ofRegister(kLdsFills.id + kLdsFills.size);

bool accessesLds(const OpcodeInfo& row) {
  return row.format == Format::Flat ||
         (row.format == Format::Ds && row.has(OpcodeInfo::Load | OpcodeInfo::Store | OpcodeInfo::Atomic));
}

/// After this many sweeps over a function, its loops wait for everything before they repeat.
constexpr unsigned kMaxSweeps = 8;

/// Loads of one kind may write their registers in order, while the two kinds keep none between them.
enum LoadKind : uint8_t { kPlainLoad = 1, kSample = 2 };
LoadKind kindOf(const OpcodeInfo& row) { return row.has(OpcodeInfo::Samples) ? kSample : kPlainLoad; }

/// A register and a counter, as one number.
constexpr unsigned keyOf(unsigned counter, unsigned number) { return counter * kRegisterCount + number; }
constexpr unsigned counterOf(unsigned key) { return key / kRegisterCount; }

struct PendingWrite {
  uint16_t key;
  uint8_t later; // accesses that were issued after it, on the path with the fewest
};

/// What may be in flight at the edge of a block.
struct InFlight {
  llvm::SmallVector<PendingWrite, 10> writes; // sorted by key
  uint8_t busy = 0;                           // a bit for each counter that may be above 0
  uint8_t unordered = 0;                      // and for each that counts an access which may finish out of order
  uint8_t loadKinds = 0;                      // of those that kLoads counts
  bool scratchStore = false;

  /// Gives whether this grew.
  bool include(const InFlight& other) {
    bool grew = (other.busy & ~busy) || (other.unordered & ~unordered) || (other.loadKinds & ~loadKinds) ||
                (other.scratchStore && !scratchStore);
    busy |= other.busy;
    unordered |= other.unordered;
    loadKinds |= other.loadKinds;
    scratchStore |= other.scratchStore;
    size_t place = 0;
    for (const PendingWrite& write : other.writes) {
      while (place < writes.size() && writes[place].key < write.key) ++place;
      if (place == writes.size() || writes[place].key != write.key)
        writes.insert(writes.begin() + place, write);
      else if (write.later < writes[place].later)
        writes[place].later = write.later;
      else
        continue;
      grew = true;
    }
    return grew;
  }
};

/// For each counter, the value to wait for.
using Counts = std::array<uint8_t, kCounterCount>;
constexpr Counts kNoCounts{kNoWait, kNoWait, kNoWait, kNoWait, kNoWait};

/// Follows one block. Accesses are numbered as they are issued, so a wait clears any number of registers at once.
class Scoreboard {
public:
  explicit Scoreboard(const Chip& chip)
      : counters(chip), chip_(chip), maxLds_(chip.ldsCount.max() - 1),
        hasLdsFills_(chip.has(Opcode::global_load_lds_b32)) {}

  const Counters counters;

  void enter(const InFlight& state) {
    for (unsigned counter = 0; counter < kCounterCount; ++counter) {
      finished_[counter] = issued_[counter];
      if (state.busy >> counter & 1) issued_[counter] += kNoWait; // as many as can be in flight
    }
    unordered_ = state.unordered;
    loadKinds_ = state.loadKinds;
    scratchStore_ = state.scratchStore;
    keys_.clear();
    for (const PendingWrite& write : state.writes) {
      writers_[write.key] = issued_[counterOf(write.key)] - write.later;
      keys_.push_back(write.key);
    }
  }

  void leave(InFlight& state) {
    state.writes.clear();
    llvm::erase_if(keys_, [&](unsigned key) { return writers_[key] <= finished_[counterOf(key)]; });
    std::ranges::sort(keys_);
    keys_.erase(std::ranges::unique(keys_).begin(), keys_.end());
    for (uint16_t key : keys_) state.writes.push_back({key, issuedSince(counterOf(key), writers_[key])});
    state.busy = busy();
    state.unordered = unordered_;
    state.loadKinds = loadKinds_;
    state.scratchStore = scratchStore_;
  }

  unsigned busy() const {
    unsigned bits = 0;
    for (unsigned counter = 0; counter < kCounterCount; ++counter)
      bits |= unsigned{issued_[counter] > finished_[counter]} << counter;
    return bits;
  }
  /// Whether any register may be waiting for a load.
  bool mayBeFilling() const { return std::memcmp(&issued_, &finished_, kFillingCounters * sizeof issued_[0]) != 0; }
  bool mayBeStoringToScratch() const { return scratchStore_; }

  /// Lowers `counts` to what a wait needs for the registers to be filled.
  void require(const Operand& registers, Counts& counts) const {
    for (unsigned counter = 0; counter < (counters.areSplit ? kFillingCounters : kJointCounters); ++counter) {
      const uint32_t* first = &writers_[keyOf(counter, registers.id)];
      uint32_t last = *first;
      for (unsigned i = 1; i < registers.size; ++i) last = std::max(last, first[i]);
      if (last > finished_[counter])
        counts[counter] = unordered_ >> counter & 1 ? 0 : std::min(counts[counter], issuedSince(counter, last));
    }
  }
  /// The same for the loads to LDS that an access may overlap.
  void requireFills(const MachineInst& access, Counts& counts) const {
    for (unsigned set = 0; hasLdsFills_ && set < kLdsFills.size; ++set)
      if (!(access.ldsFills >> set & 1)) require(kLdsFills.part(set), counts);
  }
  /// A load need not wait for one that it lands behind, though both write one register: in its two halves, or in other
  /// lanes. For such a load this adds what its result needs of the other counters. Gives the operands left to check.
  std::span<const Operand> passOverResult(const MachineInst& inst, Counts& counts) const {
    const OpcodeInfo& row = info(inst.opcode);
    if (!row.has(OpcodeInfo::Load) || !inst.resultCount || unordered_ >> kLoads & 1) return inst.all();
    const bool updates = inst.isInPlace(), keepsHalf = row.has(OpcodeInfo::ReadsResult);
    const bool keepsOrder =
        row.format == Format::Image ? !chip_.has(Chip::kSamplesLandAnyhow) : landsInOrder(chip_, row.format);
    const bool fillsOtherHalf = updates && keepsHalf;
    const bool overwritesLikeLoads = !updates && !keepsHalf && loadKinds_ == kindOf(row);
    if (!keepsOrder || !(fillsOtherHalf || overwritesLikeLoads)) return inst.all();
    const uint8_t before = counts[kLoads];
    require(inst.operands[0], counts);
    counts[kLoads] = before;
    return inst.sources().first(inst.sourceCount - fillsOtherHalf); // the last source is then the result again
  }
  bool mayPassEarlierAccesses(const MachineInst& inst) const {
    if (MachineInst::scopeOf(inst.flags) != MachineInst::kSystemScope) return false;
    const OpcodeInfo& row = info(inst.opcode);
    return chip_.has(Chip::kSystemStoresPass) && row.has(OpcodeInfo::Store) && row.format != Format::Ds;
  }
  /// `wanted` has a bit for each counter.
  void requireIdle(unsigned wanted, Counts& counts) const {
    for (unsigned counter = 0; counter < kCounterCount; ++counter)
      if ((wanted & busy()) >> counter & 1) counts[counter] = 0;
  }

  /// May lower `counts` to what the instruction can hold.
  void wait(Counts& counts) {
    if (counts[kLds] != kNoWait) counts[kLds] = std::min(counts[kLds], maxLds_);
    for (unsigned counter = 0; counter < kCounterCount; ++counter) {
      if (counts[counter] != kNoWait) finished_[counter] = issued_[counter] - counts[counter];
      if (counts[counter] == 0) unordered_ &= ~(1U << counter);
    }
    if (counts[kLoads] == 0) loadKinds_ = 0;
    scratchStore_ &= counts[kStores] != 0;
  }

  void issue(const MachineInst& inst) {
    const Format format = info(inst.opcode).format;
    const bool returns = inst.resultCount > 0 && inst.operands[0].isRegister();
    switch (format) {
    case Format::Smem: return count(counters.scalars, inst, kInAnyOrder);
    case Format::Ds: return count(kLds, inst, kInOrder);
    case Format::Flat: // may go to either kind of memory
      count(kLds, inst, kInAnyOrder);
      [[fallthrough]];
    case Format::Scratch: scratchStore_ |= !returns; [[fallthrough]];
    case Format::Global:
    case Format::Buffer: {
      const bool loads = returns || info(inst.opcode).has(OpcodeInfo::ToLds);
      return count(loads ? kLoads : counters.stores, inst, format == Format::Flat ? kInAnyOrder : kInOrder);
    }
    case Format::Image: {
      const Counter ofLoad = info(inst.opcode).has(OpcodeInfo::Samples) ? counters.samples : kLoads;
      return count(returns ? ofLoad : counters.stores, inst, kInOrder);
    }
    case Format::Cache: // a write-back must be waited for, as a store is
      if (inst.opcode == Opcode::buffer_wbl2 || inst.opcode == Opcode::global_wb)
        count(counters.stores, inst, kInAnyOrder);
      return;
    case Format::Sop1:
    case Format::Sopp:
      if (inst.opcode == Opcode::s_sendmsg || returnsMessage(inst.opcode)) count(counters.scalars, inst, kInAnyOrder);
      return;
    default: return;
    }
  }

private:
  enum Finishing : uint8_t { kInOrder, kInAnyOrder };

  /// No more than a wait can ask for.
  uint8_t issuedSince(unsigned counter, uint32_t access) const {
    return std::min(issued_[counter] - access, kNoWait - 1);
  }

  void count(Counter counter, const MachineInst& inst, Finishing finishing) {
    ++issued_[counter];
    unordered_ |= unsigned{finishing == kInAnyOrder} << counter;
    if (counter == kLoads) loadKinds_ |= kindOf(info(inst.opcode));
    const auto write = [&](const Operand& registers) {
      for (unsigned i = 0; registers.isRegister() && i < registers.size; ++i) {
        keys_.push_back(keyOf(counter, registers.id + i));
        writers_[keys_.back()] = issued_[counter];
      }
    };
    std::ranges::for_each(inst.results(), write);
    if (info(inst.opcode).has(OpcodeInfo::ToLds))
      write(kLdsFills.part(inst.ldsFills ? std::countr_zero(inst.ldsFills) : SourceLocation::kFillSets));
    if (hasLdsFills_ && counter == kLds && accessesLds(info(inst.opcode))) write(kLdsAccesses);
  }

  std::array<uint32_t, kCounterCount> issued_{}, finished_{};         // the number of the last access that is
  std::array<uint32_t, kFillingCounters * kRegisterCount> writers_{}; // by key, the access that fills a register
  llvm::SmallVector<uint16_t, 128> keys_;                             // all that may be pending
  const Chip& chip_;
  const uint8_t maxLds_; // the highest count that waits at all
  const bool hasLdsFills_;
  unsigned unordered_ = 0, loadKinds_ = 0;
  bool scratchStore_ = false;
};

struct Wait {
  uint32_t place;
  Counts counts;
};

struct BlockState {
  InFlight start;
  llvm::SmallVector<Wait, 4> waits;
  bool isStale = true;      // `start` has grown since `waits` were found
  bool endsStoring = false; // only stores are in flight at its end, and none to scratch
};

/// Finds a block's waits. One for everything goes before the instruction at `drainPlace`, if there is one.
void planBlock(const std::vector<MachineInst>& insts, const EarlyNeeds& needs, size_t drainPlace, bool waitAlways,
               Scoreboard& board, BlockState& state) {
  state.waits.clear();
  board.enter(state.start);
  const auto waitAt = [&](size_t place, Counts counts) {
    for (size_t i = 0; i < needs.size() && place == firstBranch(insts); ++i) board.require(needs[i], counts);
    if (counts == kNoCounts) return;
    board.wait(counts);
    state.waits.push_back({static_cast<uint32_t>(place), counts});
  };
  for (size_t place = 0; place < insts.size();) {
    const std::span<const MachineInst> group = issuedTogether(insts, place);
    const MachineInst& inst = group[0];
    Counts counts = kNoCounts;
    if (inst.opcode == Opcode::p_wait) board.requireIdle(board.counters.of(inst.imm), counts);
    if (waitAlways || place == drainPlace || inst.isCallOrReturn() || board.mayPassEarlierAccesses(inst))
      board.requireIdle(kAllCounters, counts);
    if (board.mayBeFilling()) {
      for (const MachineInst& member : group)
        for (const Operand& operand : board.passOverResult(member, counts))
          if (operand.isRegister()) board.require(operand, counts);
      const OpcodeInfo& row = info(inst.opcode);
      if (row.has(OpcodeInfo::ReadsVcc)) board.require(kWholeVcc, counts);
      if (inst.opcode == Opcode::p_wait && inst.imm & kWaitLdsAndScalar) board.require(kLdsFills, counts);
      if (accessesLds(row)) board.requireFills(inst, counts);
      if (row.has(OpcodeInfo::ToLds)) board.require(kLdsAccesses, counts);
    }
    waitAt(place, counts);
    board.issue(inst);
    place += group.size();
  }
  waitAt(insts.size(), kNoCounts); // for the early needs of a block that ends in no branch
  state.endsStoring = (board.busy() >> kStores & 1) && !board.mayBeFilling() && !board.mayBeStoringToScratch();
}

std::vector<BlockState> planWaits(const MachineFunction& code, bool waitAlways) {
  std::vector<BlockState> states(code.blocks.size());
  const std::vector<EarlyNeeds> needs = findEarlyNeeds(code);
  Scoreboard board(*code.target->chip);
  InFlight end;
  bool repeat = true;
  for (unsigned sweep = 0; repeat; ++sweep) {
    repeat = false;
    for (BlockId block = 0; block < states.size(); ++block) {
      if (!std::exchange(states[block].isStale, false)) continue;
      const std::vector<MachineInst>& insts = code.blocks[block].insts;
      const auto next = successors(code, block);
      const bool drains = sweep >= kMaxSweeps && goesBack(next, block);
      planBlock(insts, needs[block], drains ? firstBranch(insts) : insts.size(), waitAlways, board, states[block]);
      board.leave(end);
      for (BlockId to : next) {
        if (!states[to].start.include(end)) continue;
        states[to].isStale = true;
        repeat |= to <= block;
      }
    }
  }
  return states;
}

void addJointWait(const Chip& chip, const Wait& wait, std::vector<Insertion>& insertions) {
  const WaitCounts none = WaitCounts::none(chip);
  const WaitCounts joint{wait.counts[kLoads], std::min<unsigned>(wait.counts[kLds], none.lds), none.exports};
  if (joint != none)
    insertions.push_back({wait.place, {Opcode::s_waitcnt, {}, {}, static_cast<int32_t>(joint.encode(chip))}});
  if (wait.counts[kStores] != kNoWait) // stores fill no register, so their count is always 0
    insertions.push_back({wait.place, {Opcode::s_waitcnt_vscnt, {}, {Operand::ofRegister(reg::kNull)}}});
}

void addSplitWaits(Wait wait, std::vector<Insertion>& insertions) {
  constexpr Opcode kWaits[kCounterCount] = {Opcode::s_wait_loadcnt, Opcode::s_wait_dscnt, Opcode::s_wait_samplecnt,
                                            Opcode::s_wait_kmcnt, Opcode::s_wait_storecnt};
  Counts& counts = wait.counts;
  // One instruction can wait for LDS and for either loads or stores.
  constexpr unsigned kOtherShift = 8;
  if (const Counter other = counts[kLoads] != kNoWait ? kLoads : kStores;
      counts[kLds] != kNoWait && counts[other] != kNoWait) {
    const Opcode both = other == kLoads ? Opcode::s_wait_loadcnt_dscnt : Opcode::s_wait_storecnt_dscnt;
    insertions.push_back({wait.place, {both, {}, {}, counts[other] << kOtherShift | counts[kLds]}});
    counts[other] = counts[kLds] = kNoWait;
  }
  for (unsigned counter = 0; counter < kCounterCount; ++counter)
    if (counts[counter] != kNoWait) insertions.push_back({wait.place, {kWaits[counter], {}, {}, counts[counter]}});
}

} // namespace

void insertWaits(Context& context, Function&, MachineFunction& code) {
  if (code.blocks.empty()) return;
  const Chip& chip = *code.target->chip;
  const std::vector<BlockState> states =
      planWaits(code, context.settings.waitAlways || code.target->has(Subtarget::kPreciseMemory));
  // A wave keeps its VGPRs until its stores have finished, unless it hands them back. That would free its scratch too.
  const bool vgprsAreScarce =
      chip.has(Chip::kReleasesVgprs) && occupancy(*code.target, code.resources.vgprCount) < code.target->chip->maxWaves;

  std::vector<Insertion> insertions;
  for (BlockId block = 0; block < states.size(); ++block) {
    std::vector<MachineInst>& insts = code.blocks[block].insts;
    insertions.clear();
    for (const Wait& wait : states[block].waits)
      Counters(chip).areSplit ? addSplitWaits(wait, insertions) : addJointWait(chip, wait, insertions);
    if (vgprsAreScarce && states[block].endsStoring && !insts.empty() && insts.back().opcode == Opcode::s_endpgm) {
      const uint32_t place = insts.size() - 1;
      insertions.push_back({place, {Opcode::s_nop, {}, {}}}); // an erratum asks for it
      insertions.push_back({place, {Opcode::s_sendmsg, {}, {}, kDeallocateVgprs}});
    }
    insertAll(insts, insertions);
  }
}

} // namespace burin::amdgpu
