#include "timing/model.h"

#include "timing/figures.h"
#include "timing/replay.h"

#include <algorithm>

namespace burin::emulator {
namespace {

/// A generation is as many groups as are resident. Short ones are repeated to fill the first bound, up to the last.
constexpr u64 kUsualSteps = 300'000, kMostStepsInGeneration = 1'000'000, kMostGenerations = 32;

unsigned wavesOnSimd(const Chip& chip, const Kernel& kernel) {
  Figures figures = figuresOf(chip);
  RegisterCounts registers = kernel.registers(chip);
  unsigned granted = alignUp((registers.vgprs + registers.agprs) * chip.waveSize / figures.lanes, figures.vgprGranule);
  unsigned waves = std::min(figures.mostWaves, figures.vgprs / granted);
  return figures.sgprs ? std::min(waves, figures.sgprs / std::max(kernel.notedSgprs, 1U)) : waves;
}

Placement place(const Chip& chip, const Kernel& kernel, unsigned wavesInGroup, u32 dynamicLdsBytes) {
  constexpr unsigned kWgpModeBit = 29;
  unsigned units = bit(kernel.descriptor.rsrc1, kWgpModeBit) ? 2 : 1;
  unsigned groups = units * figuresOf(chip).simdsInUnit * wavesOnSimd(chip, kernel) / wavesInGroup;
  if (unsigned lds = alignUp(kernel.descriptor.ldsBytes + dynamicLdsBytes, kLdsGranule))
    groups = std::min(groups, units * chip.ldsBytes / lds);
  if (wavesInGroup > 1) groups = std::min(groups, units * kBarriersInUnit);
  if (!groups) fault("a work-group of kernel " + kernel.name + " needs more registers or LDS than there are");
  return {units, groups};
}

} // namespace

Timing modelTime(Recording recording, const Chip& chip, const Kernel& kernel, u32 dynamicLdsBytes, u64 seed) {
  size_t wavesInGroup = 0, recordedGroups = recording.groups.size();
  double recordedWaves = 0, steps = double(recording.steps());
  std::vector<u64> runs(recording.costs.size());
  for (const auto& paths : recording.groups) {
    wavesInGroup = std::max(wavesInGroup, paths.size());
    recordedWaves += double(paths.size());
    for (const Path& path : paths)
      for (const Step& step : path) ++runs[step.cost];
  }
  Placement placement = place(chip, kernel, wavesInGroup, dynamicLdsBytes);
  u64 residentWaves = placement.groups * wavesInGroup;

  recording.shorten(kMostStepsInGeneration / residentWaves);
  u64 stepsInGeneration = std::max<u64>(recording.steps() * placement.groups / recordedGroups, 1);
  u64 generations = std::clamp<u64>(kUsualSteps / stepsInGeneration, 1, kMostGenerations);
  Replay played = replay(recording, chip, placement, alignUp(generations * placement.groups, recordedGroups), seed);

  const auto* busiest = std::ranges::max_element(played.loads);
  Timing timing{.cycles = played.cycles * steps / double(recordedGroups),
                .instructions = steps / recordedWaves,
                .waves = double(residentWaves) / (placement.units * figuresOf(chip).simdsInUnit),
                .busiest = Pipe(busiest - played.loads.begin()),
                .load = *busiest};
  for (size_t i = 0; i < runs.size(); ++i)
    timing.profile.push_back({recording.costs[i].instruction, double(runs[i]) / recordedWaves, played.delays[i]});
  std::ranges::sort(timing.profile, {}, [](const Timing::Line& line) { return line.instruction->address; });
  return timing;
}

} // namespace burin::emulator
