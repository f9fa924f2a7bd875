// A wave issues in order, so an instruction that needs the result just before it stalls. This fills such gaps with
// independent instructions from a short way ahead, where there are registers to spare.
#include "amdgpu/passes.h"
#include "amdgpu/schedule/support.h"

#include <algorithm>

namespace burin::amdgpu {
namespace {

constexpr size_t kWindow = 14;
/// A block that comes this close to its limit of vector registers is left alone.
constexpr int kSpareRegisters = 8;

/// In issue slots. A transcendental's covers the distance at which its reader would need a wait; a load's is as good as
/// for ever.
unsigned latency(const MachineInst& inst) {
  const OpcodeInfo& opcode = info(inst.opcode);
  if (opcode.isMemory()) return 4 * kWindow;
  return opcode.has(OpcodeInfo::Transcendental) ? 10 : opcode.isVectorAlu() ? 5 : 2;
}

class Interleaver {
public:
  explicit Interleaver(MachineFunction& machine) : machine_(machine), temps_(machine.temps.size()) {}

  void interleave(std::span<MachineInst> insts) {
    for (size_t first = 0; first < insts.size(); ++first) {
      if (readyAt(insts[first]) > now_) {
        const size_t best = findBest(insts, first);
        std::rotate(&insts[first], &insts[best], &insts[best] + 1);
      }
      issue(insts[first]);
    }
  }

private:
  struct TempState {
    uint32_t readyAt = 0;
    uint32_t passedOver = 0; // the latest search that passed an instruction which writes it
  };

  uint32_t readyAt(const MachineInst& inst) const {
    uint32_t time = 0;
    for (const Operand source : inst.sources())
      if (source.isTemp()) time = std::max(time, temps_[source.id].readyAt);
    return time;
  }

  void issue(const MachineInst& inst) {
    const uint32_t start = std::max(now_, readyAt(inst));
    const bool isCopy =
        inst.opcode == Opcode::p_copy && inst.source(0).kind == inst.operands[0].kind; // and likely to go
    if (!isCopy) now_ = start + 1;
    for (const Operand result : inst.results())
      if (result.isTemp())
        temps_[result.id].readyAt = std::max(temps_[result.id].readyAt, isCopy ? start : start + latency(inst));
  }

  /// Memory instructions keep their order, and so do those that use SCC or VCC.
  static unsigned queuesOf(const MachineInst& inst) {
    const OpcodeInfo& opcode = info(inst.opcode);
    const bool usesFlag = opcode.has(OpcodeInfo::WritesScc | OpcodeInfo::ReadsScc | OpcodeInfo::ReadsVcc) ||
                          (inst.resultCount && inst.operands[0].isRegister());
    return unsigned{opcode.isMemory()} | unsigned{usesFlag} << 1;
  }

  /// The instruction that can start soonest.
  size_t findBest(std::span<const MachineInst> insts, size_t first) {
    ++search_;
    const auto isPinned = [&](Operand operand) {
      return operand.isTemp() &&
             (temps_[operand.id].passedOver == search_ || machine_.temps[operand.id].kind != Temp::Kind::Single);
    };
    size_t best = first;
    uint32_t bestTime = readyAt(insts[first]);
    unsigned queuesPassed = 0;
    for (size_t i = first; i < std::min(insts.size(), first + kWindow) && bestTime > now_ && !isBoundary(insts[i]);
         ++i) {
      const MachineInst& inst = insts[i];
      const unsigned queues = queuesOf(inst);
      if (i != first && !(queues & queuesPassed) && std::ranges::none_of(inst.all(), isPinned))
        if (const uint32_t time = readyAt(inst); time < bestTime) best = i, bestTime = time;
      queuesPassed |= queues;
      for (const Operand result : inst.results())
        if (result.isTemp()) temps_[result.id].passedOver = search_;
    }
    return best;
  }

  MachineFunction& machine_;
  std::vector<TempState> temps_;
  uint32_t now_ = 0, search_ = 0;
};

} // namespace

void interleave(Context& context, Function&, MachineFunction& machine) {
  const Pressure pressure(context, machine);
  Interleaver interleaver(machine);
  auto start = pressure.before[1].begin();
  for (MachineBlock& block : machine.blocks) {
    const auto end = start + block.insts.size();
    if (start != end && *std::max_element(start, end) + kSpareRegisters <= pressure.budgets[1])
      interleaver.interleave(block.insts);
    start = end;
  }
}

} // namespace burin::amdgpu
