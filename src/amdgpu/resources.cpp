#include "amdgpu/resources.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/MathExtras.h>

#include <array>

namespace burin::amdgpu {
namespace {

constexpr llvm::StringRef kFigures[] = {"vgprs",     "sgprs",         "vgpr_spills", "sgpr_spills",
                                        "lds_bytes", "scratch_bytes", "occupancy"};

struct Row {
  std::string_view name, chip;
  std::array<uint32_t, std::size(kFigures)> figures;
  llvm::StringRef limit;
};

/// For the largest work-group that the kernel allows, and no dynamic LDS.
Row measure(const MachineFunction& code) {
  const Subtarget& target = *code.target;
  const Chip& chip = *target.chip;
  const KernelResources& used = code.resources;
  const unsigned groupWaves = llvm::divideCeil(code.source->attributes.maxFlatGroupSize, target.waveSize);
  const unsigned units = target.simds() / chip.simdsPerCu;

  unsigned waves = chip.maxWaves;
  llvm::StringRef limit = "none";
  auto bound = [&](llvm::StringRef cause, unsigned most) {
    if (most < waves) std::tie(waves, limit) = std::pair(most, cause);
  };
  auto wavesOf = [&](unsigned groups) { return llvm::divideCeil(groups * groupWaves, target.simds()); };
  bound("group_size", wavesOf(chip.maxWaves * target.simds() / groupWaves));
  bound("vgprs", occupancy(target, used.allVgprs()));
  if (used.ldsBytes) bound("lds", wavesOf(units * chip.ldsBytes / llvm::alignTo(used.ldsBytes, chip.ldsGranule)));
  return {
      code.source->name,
      chip.name,
      {used.allVgprs(), used.allSgprs(chip), used.vgprSpills, used.sgprSpills, used.ldsBytes, used.scratchBytes, waves},
      limit};
}

std::vector<Row> measureKernels(std::span<const MachineFunction> functions) {
  std::vector<Row> rows;
  for (const MachineFunction& code : functions)
    if (!code.blocks.empty() && code.source->attributes.isKernel) rows.push_back(measure(code));
  return rows;
}

} // namespace

std::string resourceTable(std::span<const MachineFunction> functions) {
  constexpr llvm::StringRef kLimit = "limited_by";
  std::string text;
  llvm::raw_string_ostream out(text);
  for (const llvm::StringRef heading : kFigures) out << heading << "  ";
  out << kLimit << "  kernel\n";
  for (const Row& row : measureKernels(functions)) {
    for (size_t i = 0; i < row.figures.size(); ++i)
      out << llvm::format_decimal(row.figures[i], kFigures[i].size()) << "  ";
    llvm::printEscapedString(row.name, out << llvm::left_justify(row.limit, kLimit.size()) << "  ");
    out << '\n';
  }
  return text;
}

std::string resourceJson(std::span<const MachineFunction> functions) {
  std::string text;
  llvm::raw_string_ostream out(text);
  llvm::json::OStream json(out, 2);
  json.object([&] {
    json.attributeArray("kernels", [&] {
      for (const Row& row : measureKernels(functions)) {
        json.object([&] {
          json.attribute("name", llvm::json::isUTF8(row.name) ? std::string(row.name) : llvm::json::fixUTF8(row.name));
          json.attribute("chip", llvm::StringRef(row.chip));
          for (size_t i = 0; i < row.figures.size(); ++i) json.attribute(kFigures[i], row.figures[i]);
          json.attribute("limited_by", row.limit);
        });
      }
    });
  });
  return text + '\n';
}

} // namespace burin::amdgpu
