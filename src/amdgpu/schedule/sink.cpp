// Generated code often loads or computes everything first and uses it long after. In a block that needs many vector
// registers, this puts off each instruction that frees none until something needs its result. The new order is kept
// only if it needs fewer. The scheduler then brings loads forward again, as far as registers allow.
#include "amdgpu/passes.h"
#include "amdgpu/schedule/support.h"

#include <algorithm>
#include <numeric>

namespace burin::amdgpu {
namespace {

/// A block that holds no more vector registers than this at once is left as it is.
constexpr int kComfortable = 24;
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
    for (BlockId block = 0; block < machine_.blocks.size(); ++block) {
      std::vector<MachineInst>& insts = machine_.blocks[block].insts;
      if (insts.size() <= kComfortable) continue;
      block_ = block;
      insts_ = insts;
      order_.resize(insts.size());
      std::iota(order_.begin(), order_.end(), 0);
      const int before = peak();
      if (before <= kComfortable) continue;
      reorder();
      if (peak() >= before) continue;
      std::vector<MachineInst> reordered;
      reordered.reserve(insts.size());
      for (const uint32_t index : order_) reordered.push_back(insts[index]);
      insts = std::move(reordered);
    }
  }

private:
  struct Dword {
    BlockId lastBlock = kNoBlock; // that reads it
    uint32_t seen = 0;            // the latest count of pressure that found it live
    uint32_t lastReader = kNone;  // in that block
    uint32_t waiting = kNone;     // the instruction that writes it, while that is put off
  };

  template <class Visit>
  void forEachDword(std::span<const Operand> operands, Visit visit, bool vectorsOnly = false) {
    for (const Operand operand : operands)
      for (unsigned i = 0; operand.isTemp() && (operand.isVector() || !vectorsOnly) && i < operand.size; ++i)
        visit(dwords_[firstDwords_[operand.id] + operand.offset + i]);
  }

  /// The most vector registers live at once in `order_`, less those that only pass through. Notes the last reader
  /// of each.
  int peak() {
    ++count_;

    const auto outlives = [&](const MachineInst& inst, const Dword& dword) {
      return dword.lastBlock != block_ || machine_.temps[inst.operands[0].id].kind != Temp::Kind::Single;
    };
    int live = 0;
    for (const MachineInst& inst : insts_)
      forEachDword(
          inst.results(),
          [&](Dword& dword) {
            if (dword.lastBlock != kNoBlock && outlives(inst, dword)) dword.seen = count_, ++live;
          },
          true);
    int most = live;
    for (auto index = order_.rbegin(); index != order_.rend(); ++index) {
      forEachDword(
          insts_[*index].results(), [&](Dword& dword) { live -= std::exchange(dword.seen, 0) == count_; }, true);
      forEachDword(
          insts_[*index].sources(),
          [&](Dword& dword) {
            if (dword.lastBlock == block_ && std::exchange(dword.seen, count_) != count_)
              ++live, dword.lastReader = *index;
          },
          true);
      most = std::max(most, live);
    }
    return most;
  }

  bool mayWait(uint32_t index) {
    const MachineInst& inst = insts_[index];
    const OpcodeInfo& opcode = info(inst.opcode);
    if (!inst.resultCount || !inst.operands[0].isTemp() ||
        machine_.temps[inst.operands[0].id].kind != Temp::Kind::Single)
      return false;
    const bool isCopy = inst.opcode == Opcode::p_copy;
    if (isCopy ? !inst.operands[0].isVector() || inst.source(0).isRegister() ||
                     (inst.source(0).isTemp() && machine_.temps[inst.source(0).id].kind != Temp::Kind::Single)
               : opcode.format == Format::Smem || opcode.has(OpcodeInfo::ReadsVcc) ||
                     !(opcode.isVectorAlu() || isMovableLoad(inst)))
      return false;
    bool frees = false;
    forEachDword(
        inst.sources(),
        [&](const Dword& dword) {
          frees |= dword.waiting == kNone && dword.lastBlock == block_ && dword.lastReader == index;
        },
        true);
    return !frees;
  }

  /// With all that it still waits for, depth first.
  void issue(uint32_t root) {
    for (stack_.push_back(root); !stack_.empty();) {
      const uint32_t index = stack_.back();
      const size_t depth = stack_.size();
      if (!isIssued_[index])
        forEachDword(insts_[index].sources(), [&](const Dword& dword) {
          if (dword.waiting != kNone) stack_.push_back(dword.waiting);
        });
      if (stack_.size() > depth) {
        std::sort(stack_.begin() + depth, stack_.end(), std::greater());
        continue;
      }
      stack_.pop_back();
      if (std::exchange(isIssued_[index], true)) continue;
      order_.push_back(index);
      forEachDword(insts_[index].results(), [](Dword& dword) { dword.waiting = kNone; });
    }
  }

  void issueAll(std::vector<uint32_t>& list) {
    for (const uint32_t index : list) issue(index);
    list.clear();
  }

  void reorder() {
    order_.clear();
    isIssued_.assign(insts_.size(), false);
    std::vector<uint32_t> waiting, loads[2]; // those that a store to LDS, or elsewhere, could change
    for (uint32_t index = 0; index < insts_.size(); ++index) {
      const MachineInst& inst = insts_[index];
      if (isBoundary(inst)) {
        issueAll(waiting);
      } else if (mayWait(index)) {
        forEachDword(inst.results(), [&](Dword& dword) { dword.waiting = index; });
        waiting.push_back(index);
        for (unsigned i = 0; i < 2; ++i)
          if (isMovableLoad(inst) && memoriesOf(inst) >> i & 1) loads[i].push_back(index);
        continue;
      }
      for (unsigned i = 0; i < 2; ++i)
        if (info(inst.opcode).has(OpcodeInfo::Store) && memoriesOf(inst) >> i & 1) issueAll(loads[i]);
      issue(index);
    }
    issueAll(waiting);
  }

  MachineFunction& machine_;
  std::vector<uint32_t> firstDwords_; // of each temporary
  std::vector<Dword> dwords_;
  uint32_t count_ = 0;

  // Of the block at hand.
  BlockId block_ = 0;
  std::span<const MachineInst> insts_;
  std::vector<uint32_t> order_, stack_;
  std::vector<uint8_t> isIssued_;
};

} // namespace

void sink(Context&, Function&, MachineFunction& machine) { Sinker(machine).run(); }

} // namespace burin::amdgpu
