#include "amdgpu/resources.h"

#include "amdgpu/machine.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/MathExtras.h>

namespace burin::amdgpu {
namespace {

constexpr auto& kFigures = KernelReport::kFigures;

/// For the largest work-group that the kernel allows, and no dynamic LDS. Gives the waves, and what limits them.
std::pair<unsigned, llvm::StringRef> findOccupancy(const MachineFunction& code, unsigned vgprs) {
  const Subtarget& target = *code.target;
  const Chip& chip = *target.chip;
  const unsigned ldsBytes = code.resources.ldsBytes;
  const unsigned groupWaves = llvm::divideCeil(code.source->attributes.maxFlatGroupSize, target.waveSize);
  const unsigned computeUnits = target.simds() / chip.simdsPerCu; // that share their LDS

  unsigned waves = chip.maxWaves;
  llvm::StringRef limit = "none";
  auto bound = [&](llvm::StringRef cause, unsigned most) {
    if (most >= waves) return;
    waves = most;
    limit = cause;
  };
  auto wavesPerSimd = [&](unsigned groups) { return llvm::divideCeil(groups * groupWaves, target.simds()); };
  bound("group_size", wavesPerSimd(chip.maxWaves * target.simds() / groupWaves));
  bound("vgprs", occupancy(target, vgprs));
  if (ldsBytes) bound("lds", wavesPerSimd(computeUnits * chip.ldsBytes / llvm::alignTo(ldsBytes, chip.ldsGranule())));
  return {waves, limit};
}

KernelReport measure(const MachineFunction& code) {
  const Chip& chip = *code.target->chip;
  const KernelResources& used = code.resources;
  const auto [waves, limit] = findOccupancy(code, used.allVgprs());
  return {
      code.source->name,
      std::string(chip.name),
      {used.allVgprs(), used.allSgprs(chip), used.vgprSpills, used.sgprSpills, used.ldsBytes, used.scratchBytes, waves},
      limit.str()};
}

} // namespace

unsigned occupancyBesidesRegisters(const MachineFunction& code) { return std::max(findOccupancy(code, 1).first, 1U); }

unsigned registersForOccupancy(const Subtarget& target, unsigned waves) {
  const Chip& chip = *target.chip;
  waves = std::clamp<unsigned>(waves, 1, chip.maxWaves);
  const unsigned share = llvm::alignDown(target.scaled(chip.vgprFile) / waves, target.scaled(chip.vgprGranule()));
  const unsigned nameable = reg::kVgprCount * (chip.has(Chip::kAccumulators) ? 2 : 1); // as many AGPRs as VGPRs
  return std::min(share, nameable);
}

std::vector<KernelReport> reportKernels(const std::vector<MachineFunction>& functions) {
  std::vector<KernelReport> rows;
  for (const MachineFunction& code : functions)
    if (!code.blocks.empty() && code.source->attributes.isKernel) rows.push_back(measure(code));
  return rows;
}

std::string resourceTable(std::span<const KernelReport> kernels) {
  constexpr llvm::StringRef kLimit = "limited_by";
  std::string text;
  llvm::raw_string_ostream out(text);
  for (const llvm::StringRef heading : kFigures) out << heading << "  ";
  out << kLimit << "  kernel\n";
  for (const KernelReport& row : kernels) {
    for (size_t i = 0; i < row.figures.size(); ++i)
      out << llvm::format_decimal(row.figures[i], kFigures[i].size()) << "  ";
    llvm::printEscapedString(row.name, out << llvm::left_justify(row.limit, kLimit.size()) << "  ");
    out << '\n';
  }
  return text;
}

std::string resourceJson(std::span<const KernelReport> kernels) {
  std::string text;
  llvm::raw_string_ostream out(text);
  llvm::json::OStream json(out, 2);
  json.object([&] {
    json.attributeArray("kernels", [&] {
      for (const KernelReport& row : kernels) {
        json.object([&] {
          json.attribute("name", llvm::json::isUTF8(row.name) ? row.name : llvm::json::fixUTF8(row.name));
          json.attribute("chip", row.chip);
          for (size_t i = 0; i < row.figures.size(); ++i) json.attribute(kFigures[i], row.figures[i]);
          json.attribute("limited_by", row.limit);
        });
      }
    });
  });
  return text + '\n';
}

} // namespace burin::amdgpu
