#include "amdgpu/schedule/support.h"

#include <algorithm>
#include <numeric>

namespace burin::amdgpu {
namespace {

/// Registers left for what the estimate of pressure misses: alignment and fragments.
constexpr int kSlack[2] = {24, 12};

/// Beyond so many waves on a SIMD, loads in flight hide more latency than further waves would.
constexpr unsigned kEnoughWaves = 10;

struct Span {
  uint32_t first = 0, last = 0; // positions, from 1
};

} // namespace

std::vector<bool> whereSccIsLive(std::span<const MachineInst> insts) {
  std::vector<bool> isLive(insts.size() + 1);
  for (size_t i = insts.size(); i-- > 0;) {
    const OpcodeInfo& opcode = info(insts[i].opcode);
    isLive[i] = opcode.has(OpcodeInfo::ReadsScc) || (isLive[i + 1] && !opcode.has(OpcodeInfo::WritesScc));
  }
  return isLive;
}

Pressure::Pressure(const Context& context, const MachineFunction& machine) {
  std::vector<uint32_t> ends; // of each block
  ends.reserve(machine.blocks.size());
  uint32_t position = 0;
  for (const MachineBlock& block : machine.blocks) ends.push_back(position += block.insts.size());
  std::vector<Span> spans(machine.temps.size()), loops;
  position = 0;
  for (BlockId block = 0; block < machine.blocks.size(); ++block) {
    while (!loops.empty() && loops.back().last <= position) loops.pop_back();
    if (const BlockId last = machine.shapes[block].lastOfLoop; last != kNoBlock)
      loops.push_back({position + 1, ends[last]});
    for (const MachineInst& inst : machine.blocks[block].insts) {
      ++position;
      for (const Operand operand : inst.all()) {
        if (!operand.isTemp()) continue;
        Span& span = spans[operand.id];
        if (!span.first) span.first = position;
        if (span.last >= position) continue;
        // What comes from outside a loop is needed on its next round too.
        const bool comesIn = !loops.empty() && span.first < loops.back().first;
        span.last = comesIn ? std::ranges::upper_bound(loops, span.first, {}, &Span::first)->last : position;
      }
    }
  }
  for (std::vector<int>& file : before) file.assign(position + 1, 0);
  for (uint32_t id = 0; id < spans.size(); ++id) {
    const Temp& temp = machine.temps[id];
    if (temp.kind == Temp::Kind::Phi) continue; // shares the register of what it copies
    before[temp.isVector][spans[id].first] += temp.size;
    before[temp.isVector][spans[id].last] -= temp.size;
  }
  for (std::vector<int>& file : before) std::partial_sum(file.begin(), file.end(), file.begin());
  const Subtarget& target = *machine.target;
  const unsigned needed = std::ranges::max(before[1]) + kSlack[1];
  unsigned vgprs =
      std::min(vgprsForOccupancy(target, std::min(occupancy(target, std::min(needed, reg::kVgprCount)), kEnoughWaves)),
               vgprLimit(target, *machine.source));
  if (context.settings.maxVgprs) vgprs = std::min(vgprs, context.settings.maxVgprs);
  budgets[0] = static_cast<int>(reg::kSgprCount) - kSlack[0];
  budgets[1] = static_cast<int>(vgprs) - std::max(kSlack[1], static_cast<int>(vgprs / 8));
}

} // namespace burin::amdgpu
