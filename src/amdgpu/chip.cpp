#include "amdgpu/chip.h"

#include "amdgpu/features.h"
#include "amdgpu/machine.h"
#include "amdgpu/own_operations.h"
#include "amdgpu/resources.h"
#include "amdgpu/sub_dword.h"
#include "ir/spelling.h"
#include "passes/context.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>

namespace burin::amdgpu {
namespace {

using enum Chip::Erratum;
using enum Chip::Feature;
using enum CycleCounter;
using enum InstructionSet;
using enum ScratchBase;

/// The columns of families.def and its kin.
constexpr Family kRdna2{0}, kRdna3{1}, kRdna4{2}, kCdna2{3}, kCdna3{4}, kCdna4{5};

// For families.def: the offsets that an unsigned and a signed field hold.
constexpr OffsetRange bitsOf(unsigned bits) { return {0, (1 << bits) - 1}; }
constexpr OffsetRange signedOf(unsigned bits) { return {-(1 << (bits - 1)), (1 << (bits - 1)) - 1}; }

constexpr Chip chip(std::string_view name, uint32_t elfFlags, Family family, InstructionSet instructions,
                    uint16_t vgprFile, std::initializer_list<Chip::Erratum> ownErrata = {}) {
  Chip made{name, elfFlags, family, instructions, vgprFile};
#define FEATURE(flag, ...) made.features |= entryOf<uint64_t>(family, {__VA_ARGS__}) << (flag);
#define ERRATUM(flag, ...) made.errata |= entryOf<uint64_t>(family, {__VA_ARGS__}) << (flag);
#define FIGURE(type, member, ...) made.member = entryOf<type>(family, {__VA_ARGS__});
#include "amdgpu/families.def"
  for (const Chip::Erratum erratum : ownErrata) made.errata |= uint64_t{1} << erratum;
  return made;
}

constexpr Chip withLds(uint32_t bytes, Chip chip) {
  chip.ldsBytes = bytes;
  return chip;
}

/// A generic target has the least of what its chips have, and all their errata.
constexpr Chip kChips[] = {
    // name, ELF flags, family, instruction set, VGPRs on a SIMD, errata beyond those of the family
    chip("gfx1030", 0x36, kRdna2, Gfx103, 1024),
    chip("gfx1031", 0x37, kRdna2, Gfx103, 1024),
    chip("gfx1032", 0x38, kRdna2, Gfx103, 1024),
    chip("gfx1033", 0x39, kRdna2, Gfx103, 1024),
    chip("gfx1034", 0x3e, kRdna2, Gfx103, 1024),
    chip("gfx1035", 0x3d, kRdna2, Gfx103, 1024),
    chip("gfx1036", 0x45, kRdna2, Gfx103, 1024),
    chip("gfx10-3-generic", 0x01000053, kRdna2, Gfx103, 1024),
    chip("gfx1100", 0x41, kRdna3, Gfx11, 1536, {kSixteenInitialSgprs, kTranscendentalUse, kIgnoredTrap}),
    chip("gfx1101", 0x46, kRdna3, Gfx11, 1536, {kTranscendentalUse, kIgnoredTrap}),
    chip("gfx1102", 0x47, kRdna3, Gfx11, 1024, {kSixteenInitialSgprs, kTranscendentalUse, kIgnoredTrap}),
    chip("gfx1103", 0x44, kRdna3, Gfx11, 1024, {kTranscendentalUse, kIgnoredTrap}),
    chip("gfx1150", 0x43, kRdna3, Gfx11, 1024, {kSamplesLandAnyhow}),
    chip("gfx1151", 0x4a, kRdna3, Gfx11, 1536, {kSamplesLandAnyhow}),
    chip("gfx1152", 0x55, kRdna3, Gfx11, 1024, {kSamplesLandAnyhow}),
    chip("gfx1153", 0x58, kRdna3, Gfx11, 1024),
    chip("gfx11-generic", 0x01000054, kRdna3, Gfx11, 1024,
         {kSamplesLandAnyhow, kSixteenInitialSgprs, kTranscendentalUse, kIgnoredTrap}),
    chip("gfx1200", 0x48, kRdna4, Gfx12, 1536),
    chip("gfx1201", 0x4e, kRdna4, Gfx12, 1536),
    chip("gfx12-generic", 0x01000059, kRdna4, Gfx12, 1536),
    chip("gfx90a", 0x3f, kCdna2, Gfx90a, 1024),
    chip("gfx942", 0x4c, kCdna3, Gfx942, 1024),
    chip("gfx950", 0x4f, kCdna4, Gfx950, 1024),
    withLds(65536, chip("gfx9-4-generic", 0x0100005f, kCdna4, Gfx94, 1024, {kShortFp8Widening})),
};

static_assert(std::ranges::max(kChips, {}, &Chip::scratchBytes).scratchBytes < 1U << kStackAddressBits,
              "known bits rely on it");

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

/// A module with no -mcpu is for the chip of its first function that names one, or else of its triple.
const std::string& moduleCpu(const Context& context) {
  if (!context.settings.cpu.empty()) return context.settings.cpu;
  for (const Function& function : context.module.functions)
    if (!function.attributes.cpu.empty()) return function.attributes.cpu;
  return context.module.tripleChip;
}

} // namespace

std::span<const Chip> chips() { return kChips; }

const Chip* moduleChip(const Context& context) { return findChip(moduleCpu(context)); }

std::optional<Subtarget> findSubtarget(const Context& context, const Function* function) {
  auto refuse = [&](std::string cause, std::string mend) {
    if (function)
      context.refuse(*function, kNoValue, std::move(cause), std::move(mend));
    else
      context.diagnostics.report(Severity::Unsupported, std::move(cause), std::move(mend));
    return std::nullopt;
  };

  const std::string& cpu = moduleCpu(context);
  if (cpu.empty()) return refuse("no chip is named", "pass -mcpu, for example -mcpu=gfx1100");
  const Chip* chip = findChip(cpu);
  const auto refuseChip = [&](const std::string& name) {
    return refuse("unknown or unsupported chip '" + name + "'", suggestChip(name));
  };
  if (!chip) return refuseChip(cpu);
  if (function && !function->attributes.cpu.empty() && !findChip(function->attributes.cpu))
    return refuseChip(function->attributes.cpu);
  if (chip->isGeneric() && context.module.codeObjectVersion < 6)
    return refuse(cpu + " needs code object version 6", "name a particular chip");

  Subtarget target{
      .chip = chip, .waveSize = chip->has(kWave32) ? 32U : 64U, .cuMode = !chip->has(kWorkGroupProcessors)};
  if (chip->has(kTargetSettings)) target.xnack = target.sramEcc = Setting::Any; // the code then works with both
  if (chip->has(kHalfRegisters)) target.switches |= Subtarget::kNamedHalves;
  if (!function) takeModuleSettings(target, context.module);
  if (function) applyFeatures(target, function->attributes.features);
  applyFeatures(target, context.settings.features);
  if (std::string cause = findUnsupportedFeature(target, function, context.settings); !cause.empty())
    return refuse(std::move(cause), "leave that feature out");
  return target;
}

bool Chip::hasSubDwordForm(Opcode opcode) const {
  const OpcodeInfo& row = info(opcode);
  const auto isWide = [](OperandType type) { return dwords(type) > 1 || type == OperandType::LaneMask; };
  if (!has(kSubDword) || !row.isVectorAlu() || !spelling(opcode).hasShortForm()) return false;
  if (sdwa::widensFp8(opcode)) return false; // their SDWA form is not the usual one
  return !row.has(OpcodeInfo::ShortOnly | OpcodeInfo::ReadsResult | OpcodeInfo::WritesExec) &&
         std::ranges::none_of(row.sources, isWide) &&
         (row.format == Format::Vopc || std::ranges::none_of(row.results, isWide));
}

unsigned vgprsForOccupancy(const Subtarget& target, unsigned waves) {
  return std::min(registersForOccupancy(target, waves), reg::kVgprCount);
}

unsigned vgprLimit(const Subtarget& target, const Function& kernel) {
  return std::min(vectorRegisterLimit(target, kernel), reg::kVgprCount);
}

unsigned vectorRegisterLimit(const Subtarget& target, const Function& kernel) {
  unsigned waves = llvm::divideCeil(kernel.attributes.maxFlatGroupSize, target.waveSize * target.simds());
  if (const unsigned wanted = kernel.attributes.numberOf("amdgpu-waves-per-eu"); wanted <= target.chip->maxWaves)
    waves = std::max(waves, wanted);
  return registersForOccupancy(target, waves);
}

unsigned occupancy(const Subtarget& target, unsigned vgprs) {
  const Chip& chip = *target.chip;
  const unsigned allotted = llvm::alignTo(std::max(vgprs, 1U), target.scaled(chip.vgprGranule()));
  return std::min<unsigned>(target.scaled(chip.vgprFile) / allotted, chip.maxWaves);
}

} // namespace burin::amdgpu
