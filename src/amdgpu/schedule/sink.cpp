// Generated code often loads or computes everything first and uses it long after. In a block that needs many registers
// of one file, this puts off each instruction that frees none until something needs its result. A new order is kept
// only if it needs fewer. The scheduler then brings loads forward again, as far as registers allow.
#include "amdgpu/passes.h"
#include "amdgpu/schedule/support.h"

#include <algorithm>
#include <numeric>

namespace burin::amdgpu {
namespace {

/// A block that holds no more registers than this at once is left as it is; scalar, then vector.
constexpr int kComfortable[2] = {56, 24};
/// Past so many vector registers, the instructions that do free some are reordered too, this many at a time.
constexpr int kCrowded = 128;
constexpr size_t kWindow = 48;
constexpr uint32_t kNone = ~0U;

class Sinker {
public:
  explicit Sinker(MachineFunction& machine) : machine_(machine), firstDwords_(machine.temps.size()) {
    uint32_t dwords = 0;
    for (size_t id = 0; id < firstDwords_.size(); ++id)
      firstDwords_[id] = std::exchange(dwords, dwords + machine.temps[id].size);
    dwords_.resize(dwords);
    for (BlockId block = 0; block < machine.blocks.size(); ++block)
      for (const MachineInst& inst : machine.blocks[block].insts)
        forEachDword(inst.sources(), [&](Dword& dword) { dword.lastBlock = block; });
  }

  void run() {
    for (block_ = 0; block_ < machine_.blocks.size(); ++block_) {
      std::vector<MachineInst>& insts = machine_.blocks[block_].insts;
      if (insts.size() <= kComfortable[1]) continue;
      takeOrder(insts);
      for (const bool vectors : {true, false}) {
        if (peaks_[vectors] <= kComfortable[vectors]) continue;
        tryOrder(insts, vectors ? Aim::Vectors : Aim::Scalars);
        if (vectors && peaks_[1] > kCrowded) tryOrder(insts, Aim::CrowdedVectors);
      }
    }
  }

private:
  enum class Aim : uint8_t { Scalars, Vectors, CrowdedVectors };
  using Peaks = std::array<int, 2>;

  struct Dword {
    BlockId lastBlock = kNoBlock; // that reads it
    uint32_t seen = 0;            // the latest count of pressure that found it live
    uint32_t lastReader = kNone;  // in that block, as a place in the order that was counted
    uint32_t waiting = kNone;     // the instruction that writes it, while that is put off
  };
  enum class State : uint8_t { Unissued, Pending, Issued };

  template <class Visit>
  void forEachDword(std::span<const Operand> operands, Visit visit) {
    for (const Operand operand : operands) {
      for (unsigned i = 0; operand.isTemp() && i < operand.size; ++i) {
        Dword& dword = dwords_[firstDwords_[operand.id] + operand.offset + i];
        if constexpr (std::is_invocable_v<Visit, Dword&>)
          visit(dword);
        else
          visit(dword, operand.isVector());
      }
    }
  }

  void takeOrder(std::span<const MachineInst> insts) {
    insts_ = insts;
    order_.resize(insts.size());
    std::iota(order_.begin(), order_.end(), 0);
    peaks_ = countPeaks();
    isCounted_ = true;
  }

  void tryOrder(std::vector<MachineInst>& insts, Aim aim) {
    if (!isCounted_) takeOrder(insts);
    aim_ = aim;
    reorder();
    const Peaks peaks = countPeaks();
    const bool vectors = aim != Aim::Scalars;
    isCounted_ = peaks[vectors] < peaks_[vectors];
    if (!isCounted_) return;
    peaks_ = peaks;
    std::vector<MachineInst> reordered;
    reordered.reserve(insts.size());
    for (const uint32_t index : order_) reordered.push_back(insts[index]);
    insts = std::move(reordered);
    insts_ = insts;
  }

  /// The most registers of each file live at once in `order_`, less those that only pass through. Notes the last reader
  /// of each.
  Peaks countPeaks() {
    ++count_;
    Peaks live{};
    for (const MachineInst& inst : insts_)
      forEachDword(inst.results(), [&](Dword& dword, bool isVector) {
        const bool outlives = dword.lastBlock != block_ || !isSingle(inst.operands[0]);
        if (dword.lastBlock != kNoBlock && outlives && std::exchange(dword.seen, count_) != count_) ++live[isVector];
      });
    Peaks most = live;
    for (uint32_t place = order_.size(); place-- > 0;) {
      const MachineInst& inst = insts_[order_[place]];
      forEachDword(inst.results(),
                   [&](Dword& dword, bool isVector) { live[isVector] -= std::exchange(dword.seen, 0) == count_; });
      forEachDword(inst.sources(), [&](Dword& dword, bool isVector) {
        if (dword.lastBlock == block_ && std::exchange(dword.seen, count_) != count_)
          ++live[isVector], dword.lastReader = place;
      });
      most = {std::max(most[0], live[0]), std::max(most[1], live[1])};
    }
    return most;
  }

  bool isSingle(Operand operand) const {
    return !operand.isTemp() || machine_.temps[operand.id].kind == Temp::Kind::Single;
  }

  /// Whether nothing but its operands, and for a load the stores, hold it in its place.
  bool isMovable(uint32_t index) const {
    const MachineInst& inst = insts_[index];
    const OpcodeInfo& opcode = info(inst.opcode);
    if (!inst.resultCount || !inst.operands[0].isTemp() || opcode.has(OpcodeInfo::ReadsVcc | OpcodeInfo::ReadsScc) ||
        !std::ranges::all_of(inst.all(), [&](Operand operand) { return isSingle(operand); }))
      return false;
    const bool isScalar = !inst.operands[0].isVector();
    if (inst.opcode == Opcode::p_copy) return isScalar == (aim_ == Aim::Scalars) && !inst.source(0).isRegister();
    if (aim_ != Aim::Scalars) return opcode.isVectorAlu() || (isMovableLoad(inst) && !isScalar);
    if (!isScalar || sccIsLive_[index] || sccIsLive_[index + 1]) return false;
    // A named register, such as exec or the top of the stack, may change on the way.
    if (opcode.isScalarAlu()) return std::ranges::none_of(inst.sources(), &Operand::isRegister);
    return opcode.isVectorAlu() || isMovableLoad(inst);
  }

  bool freesRegisters(uint32_t index) {
    std::array<unsigned, 2> freed{};
    forEachDword(insts_[index].sources(), [&](const Dword& dword, bool isVector) {
      freed[isVector] += dword.waiting == kNone && dword.lastBlock == block_ && dword.lastReader == index;
    });
    return freed[1] || (aim_ == Aim::Scalars && freed[0] > insts_[index].operands[0].size);
  }

  /// With all that it still waits for, depth first.
  void issue(uint32_t root) {
    for (stack_.push_back(root); !stack_.empty();) {
      const uint32_t index = stack_.back();
      const size_t depth = stack_.size();
      if (states_[index] != State::Issued)
        forEachDword(insts_[index].sources(), [&](const Dword& dword) {
          if (dword.waiting != kNone) stack_.push_back(dword.waiting);
        });
      if (stack_.size() > depth) {
        std::sort(stack_.begin() + depth, stack_.end(), std::greater());
        continue;
      }
      stack_.pop_back();
      if (std::exchange(states_[index], State::Issued) == State::Issued) continue;
      order_.push_back(index);
      forEachDword(insts_[index].results(), [](Dword& dword) { dword.waiting = kNone; });
    }
  }

  void issueAll(std::vector<uint32_t>& list) {
    for (const uint32_t index : list) issue(index);
    list.clear();
  }

  /// How many registers its sources have yet to take; very many if another pending instruction must come first.
  unsigned costOf(uint32_t index, unsigned depth = 0) {
    constexpr unsigned kNotReady = 1 << 16, kMaxCopies = 3;
    unsigned cost = 0;
    forEachDword(insts_[index].sources(), [&](const Dword& dword) {
      if (dword.waiting == kNone) return;
      const bool isCopy = insts_[dword.waiting].opcode == Opcode::p_copy && depth < kMaxCopies;
      cost += states_[dword.waiting] == State::Pending ? kNotReady : isCopy ? costOf(dword.waiting, depth + 1) : 1;
    });
    return cost;
  }

  /// Cheapest first, so that those which share a source run while it is there.
  void issuePending(size_t leaving) {
    for (;;) {
      std::erase_if(pending_, [&](uint32_t index) { return states_[index] == State::Issued; });
      if (pending_.size() <= leaving) return;
      uint32_t best = pending_[0];
      unsigned least = ~0U;
      for (size_t i = 0; i < pending_.size() && least; ++i)
        if (const unsigned cost = costOf(pending_[i]); cost < least) best = pending_[i], least = cost;
      issue(best);
    }
  }

  /// What waits may write SCC, so it must not be issued between the instruction at `first` and the readers of its SCC.
  void issueBeforeScc(uint32_t first) {
    for (uint32_t index = first; index == first || sccIsLive_[index]; ++index) {
      if (isBoundary(insts_[index]) || info(insts_[index].opcode).has(OpcodeInfo::Store)) return issueAll(waiting_);
      forEachDword(insts_[index].sources(), [&](const Dword& dword) {
        if (dword.waiting != kNone) issue(dword.waiting);
      });
    }
  }

  /// Gives whether it is put off.
  bool putOff(uint32_t index) {
    const MachineInst& inst = insts_[index];
    if (!isMovable(index) || (aim_ == Aim::Scalars && sccIsLive_[index])) return false;
    const OpcodeInfo& opcode = info(inst.opcode);
    const bool isCrowded = aim_ == Aim::CrowdedVectors;
    // The sums of a matrix product outlive the block, yet each step replaces the one before.
    if (freesRegisters(index) || (isCrowded && inst.flags & MachineInst::kInPlace)) {
      if (!isCrowded || opcode.isMemory()) return false;
      if (inst.opcode != Opcode::p_copy) states_[pending_.emplace_back(index)] = State::Pending;
    }
    forEachDword(inst.results(), [&](Dword& dword) { dword.waiting = index; });
    waiting_.push_back(index);
    for (unsigned i = 0; i < 2; ++i)
      if (opcode.isMemory() && memoriesOf(inst) >> i & 1) loads_[i].push_back(index);
    if (pending_.size() > kWindow) issuePending(kWindow);
    return true;
  }

  void reorder() {
    order_.clear();
    states_.assign(insts_.size(), State::Unissued);
    if (aim_ == Aim::Scalars) sccIsLive_ = whereSccIsLive(insts_);
    for (uint32_t index = 0; index < insts_.size(); ++index) {
      const MachineInst& inst = insts_[index];
      if (!isBoundary(inst) && putOff(index)) continue;
      const bool stores = info(inst.opcode).has(OpcodeInfo::Store);
      if (stores || isBoundary(inst) || (inst.resultCount && !isSingle(inst.operands[0]))) issuePending(0);
      if (isBoundary(inst)) issueAll(waiting_);
      if (aim_ == Aim::Scalars && !sccIsLive_[index] && sccIsLive_[index + 1]) issueBeforeScc(index);
      for (unsigned i = 0; i < 2; ++i)
        if (stores && memoriesOf(inst) >> i & 1) issueAll(loads_[i]);
      issue(index);
    }
    issuePending(0);
    issueAll(waiting_);
    for (std::vector<uint32_t>& loads : loads_) loads.clear();
  }

  MachineFunction& machine_;
  std::vector<uint32_t> firstDwords_; // of each temporary
  std::vector<Dword> dwords_;
  uint32_t count_ = 0;

  // Of the block at hand.
  BlockId block_ = 0;
  Aim aim_ = Aim::Vectors;
  std::span<const MachineInst> insts_;
  Peaks peaks_{};
  bool isCounted_ = false; // the last readers are those of `insts_`
  std::vector<uint32_t> order_, stack_, waiting_, pending_;
  std::vector<uint32_t> loads_[2]; // those that wait, and that a store to LDS, or elsewhere, could change
  std::vector<State> states_;
  std::vector<bool> sccIsLive_;
};

} // namespace

void sink(Context&, Function&, MachineFunction& machine) { Sinker(machine).run(); }

} // namespace burin::amdgpu
