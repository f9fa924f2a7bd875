#include "amdgpu/features.h"

#include <llvm/ADT/StringExtras.h>

namespace burin::amdgpu {
namespace {

using llvm::StringRef;

/// "+name" or "-name".
struct Mention {
  StringRef name;
  bool isOn;

  bool operator==(const Mention&) const = default;
};

Mention parseMention(StringRef text) {
  const bool isOff = text.consume_front("-");
  text.consume_front("+");
  return {text, !isOff};
}

struct SwitchRow {
  Mention sets; // the opposite mention clears it
  Subtarget::Switch which;
};
constexpr SwitchRow kSwitches[] = {
    {{"tgsplit", true}, Subtarget::kSplitGroups},         {{"precise-memory", true}, Subtarget::kPreciseMemory},
    {{"trap-handler", false}, Subtarget::kNoTrapHandler}, {{"packed-fp32-ops", false}, Subtarget::kNoPackedFloats},
    {{"vopd", false}, Subtarget::kNoDualIssue},           {{"a16", false}, Subtarget::kNoShortAddresses},
    {{"g16", false}, Subtarget::kNoShortGradients},       {{"real-true16", true}, Subtarget::kNamedHalves},
};

/// Zig turns off in each function every feature that the chip alone does not imply, this one among them. But the mode
/// is set by the GPU's driver, and HSA's always allows unaligned accesses. So only -mattr is believed.
constexpr Mention kAlignedMode{"unaligned-access-mode", false};

/// Harmless on a chip whose kernels work out their own scratch base anyway.
constexpr Mention kOwnScratchBase{"architected-flat-scratch", false};

/// Each describes a device that is set up otherwise than burin's code needs.
constexpr Mention kUnsupported[] = {
    kAlignedMode,
    {"unaligned-buffer-access", false},
    {"unaligned-ds-access", false},
    {"unaligned-scratch-access", false},
    {"flat-address-space", false},
    kOwnScratchBase,
    {"dynamic-vgpr", true},
    {"wavefrontsize16", true},
};

void apply(Subtarget& target, Mention mention) {
  const Chip& chip = *target.chip;
  const auto [name, isOn] = mention;
  if (chip.has(Chip::kWave32) && name == "wavefrontsize64") target.waveSize = isOn ? 64 : 32;
  if (chip.has(Chip::kWave32) && name == "wavefrontsize32" && isOn) target.waveSize = 32;
  if (chip.has(Chip::kWorkGroupProcessors) && name == "cumode") target.cuMode = isOn;
  if (chip.has(Chip::kTargetSettings) && (name == "xnack" || name == "sramecc"))
    (name == "xnack" ? target.xnack : target.sramEcc) = isOn ? Setting::On : Setting::Off;
  for (const SwitchRow& row : kSwitches) {
    if (row.sets.name != name) continue;
    if (row.sets.isOn == isOn)
      target.switches |= row.which;
    else
      target.switches &= ~row.which;
  }
}

} // namespace

void applyFeatures(Subtarget& target, std::string_view features) {
  for (const StringRef text : llvm::split(features, ',')) apply(target, parseMention(text));
  if (!target.chip->has(Chip::kSplittableGroups)) target.switches &= ~Subtarget::kSplitGroups;
  if (!target.chip->has(Chip::kNamesHalves)) target.switches &= ~Subtarget::kNamedHalves;
}

void takeModuleSettings(Subtarget& target, const Module& module) {
  for (const Function& function : module.functions) {
    if (target.xnack != Setting::Any && target.sramEcc != Setting::Any) return;
    Subtarget own{target.chip, target.waveSize, target.cuMode, Setting::Any, Setting::Any};
    applyFeatures(own, function.attributes.features);
    if (target.xnack == Setting::Any) target.xnack = own.xnack;
    if (target.sramEcc == Setting::Any) target.sramEcc = own.sramEcc;
  }
}

std::string findUnsupportedFeature(const Subtarget& target, const Function* function, const Settings& settings) {
  llvm::SmallVector<Mention, 2> found;
  const auto note = [&](Mention mention) {
    const Mention overridden{mention.name, !mention.isOn};
    llvm::erase_if(found, [&](const Mention& each) { return each == overridden; });
    if (mention == kOwnScratchBase && target.chip->scratchBase != ScratchBase::kGiven) return;
    if (llvm::is_contained(kUnsupported, mention) ||
        (mention == Mention{"wavefrontsize32", true} && !target.chip->has(Chip::kWave32)))
      found.push_back(mention);
  };
  if (function)
    for (const StringRef text : llvm::split(function->attributes.features, ','))
      if (parseMention(text) != kAlignedMode) note(parseMention(text));
  for (const StringRef text : llvm::split(settings.features, ',')) note(parseMention(text));
  if (found.empty()) return {};
  if (found[0].name == "wavefrontsize32")
    return std::string(target.chip->name) + " has no waves of 32 (+wavefrontsize32)";
  return std::string("the feature ") + (found[0].isOn ? '+' : '-') + found[0].name.str() + " is not supported";
}

unsigned denormalMode(const Function& function, bool ofFloats) {
  constexpr unsigned kFlushAll = 0, kKeepResults = 2;
  if (ofFloats ? function.attributes.flushDenormals32 : function.attributes.flushDenormals64) return kFlushAll;
  // Flushing results is only ever a licence, but flushing inputs is a demand.
  return function.attributes.denormals(ofFloats).flushesInputs ? kKeepResults : kKeepDenormals;
}

} // namespace burin::amdgpu
