#include "amdgpu/schedule/support.h"

#include <algorithm>
#include <numeric>

namespace burin::amdgpu {
namespace {

/// Registers left for what the estimate of pressure misses: loops, alignment and fragments.
constexpr int kSlack[2] = {24, 12};

/// Beyond so many waves on a SIMD, loads in flight hide more latency than further waves would.
constexpr unsigned kEnoughWaves = 10;

} // namespace

Pressure::Pressure(const Context& context, const MachineFunction& machine) {
  std::vector<std::pair<uint32_t, uint32_t>> spans(machine.temps.size());
  uint32_t position = 0;
  for (const MachineBlock& block : machine.blocks) {
    for (const MachineInst& inst : block.insts) {
      ++position;
      for (const Operand operand : inst.all())
        if (operand.isTemp())
          spans[operand.id] = {spans[operand.id].first ? spans[operand.id].first : position, position};
    }
  }
  for (std::vector<int>& file : before) file.assign(position + 1, 0);
  for (uint32_t id = 0; id < spans.size(); ++id) {
    const Temp& temp = machine.temps[id];
    if (temp.kind == Temp::Kind::Phi) continue; // shares the register of what it copies
    before[temp.isVector][spans[id].first] += temp.size;
    before[temp.isVector][spans[id].second] -= temp.size;
  }
  for (std::vector<int>& file : before) std::partial_sum(file.begin(), file.end(), file.begin());
  const Subtarget& target = *machine.target;
  const unsigned needed = std::ranges::max(before[1]) + kSlack[1];
  unsigned vgprs =
      std::min(vgprsForOccupancy(target, std::min(occupancy(target, std::min(needed, reg::kVgprCount)), kEnoughWaves)),
               vgprLimit(target, *machine.source));
  if (context.settings.maxVgprs) vgprs = std::min(vgprs, context.settings.maxVgprs);
  budgets[0] = static_cast<int>(reg::kSgprCount) - kSlack[0];
  budgets[1] = static_cast<int>(vgprs) - kSlack[1];
}

} // namespace burin::amdgpu
