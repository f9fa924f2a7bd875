#include "amdgpu/chip.h"

#include "amdgpu/features.h"
#include "amdgpu/machine.h"
#include "amdgpu/resources.h"
#include "amdgpu/sub_dword.h"
#include "ir/known_bits.h"
#include "ir/spelling.h"
#include "passes/context.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>

namespace burin::amdgpu {
namespace {

using enum Chip::Erratum;
using enum Chip::Feature;

constexpr Chip rdna3(std::string_view name, uint32_t elfFlags, uint16_t vgprFile, uint16_t errata) {
  return {name, elfFlags, vgprFile, static_cast<uint8_t>(vgprFile / 64),
          static_cast<uint16_t>(errata | kHalfWaveForwarding | kDualParity)};
}

constexpr Chip rdna4(std::string_view name, uint32_t elfFlags, uint16_t vgprFile) {
  constexpr OffsetRange kSigned24{-(1 << 23), (1 << 23) - 1};
  return {.name = name,
          .elfFlags = elfFlags,
          .vgprFile = vgprFile,
          .vgprGranule = static_cast<uint8_t>(vgprFile / 64),
          .errata =
              kScalarReuse | kShortGetPc | kDualOverwrite | kSystemStoresPass | kLoadsLandAnyhow | kSamplesLandAnyhow,
          .isa = Isa::Rdna4,
          .features = kWave32 | kWorkGroupProcessors | kLongLiterals | kNullRegister | kTrapGroupIds | kRepeatsChannel |
                      kFineGrainedAtomics,
          .scratchBytes = 2097144,
          .globalOffsets = kSigned24,
          .scratchOffsets = kSigned24,
          .flatOffsets = kSigned24,
          .scalarOffsets = kSigned24,
          .bufferOffsets = {0, kSigned24.max}};
}

constexpr Chip cdna(std::string_view name, uint32_t elfFlags, Isa isa, uint32_t ldsBytes, uint16_t errata) {
  return {.name = name,
          .elfFlags = elfFlags,
          .vgprFile = 1024,
          .vgprGranule = 16,
          .errata = static_cast<uint16_t>(errata | kWaitStates | kShiftByLastRegister),
          .isa = isa,
          .features = kSubDword | kTargetSettings | kPreloading | kAccumulators | kFloatModes | kRowBroadcasts |
                      kFineGrainedAtomics | kSplittableGroups,
          .sgprs = 102,
          .hiddenSgprs = 6,
          .maxLdsCount = 15,
          .vgprEncodingGranule = 16,
          .vgprTupleAlignment = 2,
          .constantBus = 1,
          .maxWaves = 8,
          .simdsPerCu = 4,
          .maxImageAddresses = 0,
          .ldsBytes = ldsBytes,
          .ldsGranule = ldsBytes / 128,
          .scratchBytes = 131056};
}

constexpr Chip kChips[] = {
    rdna3("gfx1100", 0x41, 1536, kSixteenInitialSgprs | kTranscendentalUse | kIgnoredTrap),
    rdna3("gfx1101", 0x46, 1536, kTranscendentalUse | kIgnoredTrap),
    rdna3("gfx1102", 0x47, 1024, kSixteenInitialSgprs | kTranscendentalUse | kIgnoredTrap),
    rdna3("gfx1103", 0x44, 1024, kTranscendentalUse | kIgnoredTrap),
    rdna3("gfx1150", 0x43, 1024, kSamplesLandAnyhow),
    rdna3("gfx1151", 0x4a, 1536, kSamplesLandAnyhow),
    rdna3("gfx11-generic", 0x01000054, 1024,
          kSamplesLandAnyhow | kSixteenInitialSgprs | kTranscendentalUse | kIgnoredTrap),
    rdna4("gfx1200", 0x48, 1536),
    rdna4("gfx1201", 0x4e, 1536),
    rdna4("gfx12-generic", 0x01000059, 1024),
    cdna("gfx942", 0x4c, Isa::Cdna3, 65536, kShortFp8Widening),
    cdna("gfx950", 0x4f, Isa::Cdna4, 163840, kPackedHighFactor),
};

static_assert(std::ranges::max(kChips, {}, &Chip::scratchBytes).scratchBytes >> kStackAddressBits == 0);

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
  const std::string& checked = chip && function && !function->attributes.cpu.empty() ? function->attributes.cpu : cpu;
  if (!findChip(checked)) return refuse("unknown or unsupported chip '" + checked + "'", suggestChip(checked));
  if (chip->isGeneric() && context.module.codeObjectVersion < 6)
    return refuse(cpu + " needs code object version 6", "name a particular chip");

  Subtarget target{chip, chip->has(kWave32) ? 32U : 64U, !chip->has(kWorkGroupProcessors)};
  if (chip->has(kTargetSettings)) target.xnack = target.sramEcc = Setting::Any; // the code then works with both
  if (chip->has(kHalfRegisters)) target.switches |= Subtarget::kNamedHalves;
  if (!function) takeModuleSettings(target, context.module);
  for (const std::string* list : {function ? &function->attributes.features : nullptr, &context.settings.features})
    if (list) applyFeatures(target, *list);
  if (std::string cause = findUnsupportedFeature(target, function, context.settings); !cause.empty())
    return refuse(std::move(cause), "leave that feature out");
  return target;
}

bool Chip::hasSubDwordForm(Opcode opcode) const {
  const OpcodeInfo& row = info(opcode);
  const auto isWide = [](OperandType type) { return dwords(type) > 1 || type == OperandType::LaneMask; };
  if (!has(kSubDword) || !row.isVectorAlu() || spelling(opcode).format > Format::Vopc) return false;
  if (sdwa::widensFp8(opcode)) return false; // theirs has other fields
  return !row.has(OpcodeInfo::ShortOnly | OpcodeInfo::ReadsResult) && std::ranges::none_of(row.sources, isWide) &&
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
  return std::min<unsigned>(target.scaled(chip.vgprFile) /
                                llvm::alignTo(std::max(vgprs, 1U), target.scaled(chip.vgprGranule)),
                            chip.maxWaves);
}

} // namespace burin::amdgpu
