// Code stays in the order of the source, except that a load takes along the later loads that do not depend on it, with
// whatever works out their addresses. The wave then waits once for the batch, not once for each.
#include "amdgpu/passes.h"
#include "amdgpu/schedule/support.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

/// How far ahead loads are looked for.
constexpr size_t kWindow = 320;
/// The most dwords that one batch brings in early; scalar, then vector.
constexpr int kMaxBatch[2] = {40, 64};

class Scheduler {
public:
  Scheduler(const Context& context, MachineFunction& machine)
      : machine_(machine), marks_(machine.temps.size()), pressure_(context, machine) {}

  void run() {
    for (MachineBlock& block : machine_.blocks) {
      // Scalar loads come second, since they feed vector ones.
      for (const bool vectors : {true, false}) {
        const auto isWanted = [&](const MachineInst& inst) { return isLoadTo(inst, vectors); };
        if (std::ranges::count_if(block.insts, isWanted) > 1) scheduleBlock(block.insts, vectors);
      }
      base_ += block.insts.size();
    }
  }

private:
  enum class Fate : uint8_t { Waiting, Batched, Feeds, Done };
  /// The latest batch for which a temporary was not ready, or was needed.
  struct Marks {
    uint32_t blocked = 0, needed = 0;
  };

  static bool isLoadTo(const MachineInst& inst, bool vectors) {
    return isMovableLoad(inst) && inst.operands[0].isVector() == vectors;
  }

  void scheduleBlock(std::vector<MachineInst>& insts, bool vectors) {
    sccIsLive_ = whereSccIsLive(insts);
    fates_.assign(insts.size(), Fate::Waiting);
    out_.clear();
    for (size_t i = 0; i < insts.size(); ++i) {
      if (fates_[i] == Fate::Done) continue;
      if (isLoadTo(insts[i], vectors))
        issueBatch(insts, i, findBatch(insts, i));
      else
        out_.push_back(insts[i]);
    }
    std::ranges::copy(out_, insts.begin());
  }

  /// Whether the instruction at `index` could go before the one at `first`, if its sources were ready.
  bool mayFeed(const MachineInst& inst, size_t index, size_t first) const {
    const OpcodeInfo& opcode = info(inst.opcode);
    if (opcode.has(OpcodeInfo::ReadsScc | OpcodeInfo::ReadsVcc)) return false;
    if (opcode.has(OpcodeInfo::WritesScc) && (sccIsLive_[first] || sccIsLive_[index + 1])) return false;
    return !opcode.isMemory() || opcode.format == Format::Smem;
  }

  /// Marks the loads that join the one at `first`, and gives the place of the last.
  size_t findBatch(std::span<const MachineInst> insts, size_t first) {
    ++batch_;
    const bool isVector = insts[first].operands[0].isVector();
    std::vector<int>& pressure = pressure_.before[isVector];
    const auto isReady = [&](Operand operand) {
      return !operand.isTemp() ||
             (marks_[operand.id].blocked != batch_ && machine_.temps[operand.id].kind == Temp::Kind::Single);
    };
    size_t last = first;
    int brought = 0, peak = 0;
    unsigned written = 0;
    for (size_t i = first; i < std::min(insts.size(), first + kWindow) && !isBoundary(insts[i]); ++i) {
      const MachineInst& inst = insts[i];
      if (fates_[i] == Fate::Done) continue;
      peak = std::max(peak, pressure[base_ + i]);
      if (info(inst.opcode).has(OpcodeInfo::Store)) written |= memoriesOf(inst);
      const bool isFree = std::ranges::all_of(inst.sources(), isReady);
      const bool joins = isFree && isLoadTo(inst, isVector) && (memoriesOf(inst) == memoriesOf(insts[first])) &&
                         (inst.flags & MachineInst::kInvariant || !(written & memoriesOf(inst)));
      if (joins && i != first) {
        brought += inst.operands[0].size;
        if (brought > kMaxBatch[isVector] || peak + brought > pressure_.budgets[isVector]) break;
        for (size_t between = first; between < i; ++between) pressure[base_ + between] += inst.operands[0].size;
      }
      if (joins || i == first) fates_[last = i] = Fate::Batched;
      if (fates_[i] == Fate::Batched || !isFree || !mayFeed(inst, i, first))
        for (const Operand result : inst.results())
          if (result.isTemp()) marks_[result.id].blocked = batch_;
    }
    return last;
  }

  void issueBatch(std::span<const MachineInst> insts, size_t first, size_t last) {
    const auto isNeeded = [&](Operand result) { return result.isTemp() && marks_[result.id].needed == batch_; };
    for (size_t i = last; i > first; --i) {
      if (fates_[i] == Fate::Waiting && std::ranges::any_of(insts[i].results(), isNeeded)) fates_[i] = Fate::Feeds;
      if (fates_[i] != Fate::Feeds && fates_[i] != Fate::Batched) continue;
      for (const Operand source : insts[i].sources())
        if (source.isTemp()) marks_[source.id].needed = batch_;
    }
    for (const Fate fate : {Fate::Feeds, Fate::Batched}) {
      for (size_t i = first; i <= last; ++i) {
        if (fates_[i] != fate) continue;
        out_.push_back(insts[i]);
        fates_[i] = Fate::Done;
      }
    }
  }

  MachineFunction& machine_;
  std::vector<Marks> marks_;
  Pressure pressure_;
  size_t base_ = 0; // the position of the block's first instruction
  uint32_t batch_ = 0;
  std::vector<bool> sccIsLive_; // before each instruction
  std::vector<Fate> fates_;
  std::vector<MachineInst> out_;
};

} // namespace

void schedule(Context& context, Function&, MachineFunction& machine) { Scheduler(context, machine).run(); }

} // namespace burin::amdgpu
