#include "amdgpu/chip.h"

#include "amdgpu/machine.h"
#include "ir/spelling.h"
#include "passes/context.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <array>

namespace burin::amdgpu {
namespace {

constexpr uint8_t kInit16 = Chip::kSixteenInitialSgprs, kTransUse = Chip::kTranscendentalUse;

constexpr Chip kChips[] = {
    {"gfx1100", 0x41, 1536, 24, kInit16 | kTransUse},
    {"gfx1101", 0x46, 1536, 24, kTransUse},
    {"gfx1102", 0x47, 1024, 16, kInit16 | kTransUse},
    {"gfx1103", 0x44, 1024, 16, kTransUse},
    {"gfx1150", 0x43, 1024, 16, 0},
    {"gfx1151", 0x4a, 1536, 24, 0},
    {"gfx11-generic", 0x01000054, 1024, 16, kInit16 | kTransUse},
};

/// For each chip: wave32 without and with cuMode, then wave64.
constexpr auto kSubtargets = [] {
  std::array<std::array<Subtarget, 4>, std::size(kChips)> table{};
  for (size_t i = 0; i < table.size(); ++i)
    for (unsigned mode = 0; mode < 4; ++mode) table[i][mode] = {&kChips[i], mode < 2 ? 32U : 64U, mode % 2 == 1};
  return table;
}();

/// The last mention of a feature in a list such as "+a,-b" decides.
bool isEnabled(llvm::StringRef features, llvm::StringRef name) {
  bool enabled = false;
  for (llvm::StringRef feature : llvm::split(features, ',')) {
    const bool off = feature.consume_front("-");
    feature.consume_front("+");
    if (feature == name) enabled = !off;
  }
  return enabled;
}

const Chip* findChip(std::string_view name) {
  const Chip* chip = std::ranges::find(kChips, name, &Chip::name);
  return chip == std::end(kChips) ? nullptr : chip;
}

std::string suggestChip(llvm::StringRef name) {
  NearestName nearest(name);
  for (const Chip& chip : kChips) nearest.offer(chip.name);
  std::string mend = nearest.suggestion() + " burin compiles for";
  for (const Chip& chip : kChips) mend.append(" ").append(chip.name);
  return mend;
}

/// A module with no -mcpu is for the chip of its first function that names one.
const std::string& moduleCpu(const Context& context) {
  if (context.settings.cpu.empty())
    for (const Function& function : context.module.functions)
      if (!function.attributes.cpu.empty()) return function.attributes.cpu;
  return context.settings.cpu;
}

} // namespace

std::span<const Chip> chips() { return kChips; }

const Subtarget* findSubtarget(const Context& context, const Function* function) {
  auto refuse = [&](std::string cause, std::string mend) -> const Subtarget* {
    if (function)
      context.refuse(*function, kNoValue, std::move(cause), std::move(mend));
    else
      context.diagnostics.report(Severity::Unsupported, std::move(cause), std::move(mend));
    return nullptr;
  };

  const std::string& cpu = moduleCpu(context);
  if (cpu.empty()) return refuse("no chip is named", "pass -mcpu, for example -mcpu=gfx1100");
  const Chip* chip = findChip(cpu);
  const std::string& checked = chip && function && !function->attributes.cpu.empty() ? function->attributes.cpu : cpu;
  if (!findChip(checked)) return refuse("unknown or unsupported chip '" + checked + "'", suggestChip(checked));
  if (chip->isGeneric() && context.module.codeObjectVersion < 6)
    return refuse(cpu + " needs code object version 6", "name a particular chip");

  // llc appends -mattr to a function's own features.
  const std::string features = (function ? function->attributes.features + "," : "") + context.settings.features;

  return &kSubtargets[chip - kChips][2 * isEnabled(features, "wavefrontsize64") + isEnabled(features, "cumode")];
}

unsigned vgprsForOccupancy(const Subtarget& target, unsigned waves) {
  const Chip& chip = *target.chip;
  waves = std::clamp<unsigned>(waves, 1, chip.maxWaves);
  return std::min<unsigned>(llvm::alignDown(target.scaled(chip.vgprFile) / waves, target.scaled(chip.vgprGranule)),
                            reg::kVgprCount);
}

unsigned vgprLimit(const Subtarget& target, const Function& kernel) {
  unsigned waves = llvm::divideCeil(kernel.attributes.maxFlatGroupSize, target.waveSize * target.simds());
  if (const std::string* range = kernel.attributes.find("amdgpu-waves-per-eu")) {
    unsigned wanted = 0;
    if (llvm::to_integer(llvm::StringRef(*range).split(',').first.trim(), wanted) && wanted <= target.chip->maxWaves)
      waves = std::max(waves, wanted);
  }
  return vgprsForOccupancy(target, waves);
}

unsigned occupancy(const Subtarget& target, unsigned vgprs) {
  const Chip& chip = *target.chip;
  return std::min<unsigned>(target.scaled(chip.vgprFile) /
                                llvm::alignTo(std::max(vgprs, 1U), target.scaled(chip.vgprGranule)),
                            chip.maxWaves);
}

} // namespace burin::amdgpu
