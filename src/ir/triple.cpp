#include "ir/triple.h"

#include <llvm/ADT/StringExtras.h>

namespace burin {
namespace {

struct ArchName {
  std::string_view name;
  Arch arch;
};
constexpr ArchName kArchNames[] = {{"spirv64", Arch::Spirv64}, {"spirv32", Arch::Spirv32}, {"amdgcn", Arch::Amdgpu}};

/// By address space.
constexpr unsigned kAmdgpuPointerWidths[] = {64, 64, 32, 32, 64, 32, 32, 160, 128, 192};

/// Each with the newest SPIR-V that it takes. One that names no version is what LLVM takes it for.
constexpr std::pair<std::string_view, unsigned> kVulkanVersions[] = {
    {"vulkan1.1", 3}, {"vulkan1.2", 5}, {"vulkan1.3", 6}, {"vulkan1.4", 6}, {"vulkan", 5}};

constexpr const char* kTargets = "burin compiles for spirv64, spirv32, spirv-unknown-vulkan1.3-compute (or 1.1 or 1.2) "
                                 "and amdgcn-amd-amdhsa; choose one with -mtriple";

/// `spirv`, or with a version as in `spirv1.6`.
bool isLogicalSpirv(llvm::StringRef arch) {
  if (!arch.consume_front("spirv")) return false;
  arch.consume_front("v");
  return arch.empty() || (arch.size() == 3 && arch.starts_with("1.") && arch[2] >= '0' && arch[2] <= '6');
}

/// The 9.42 of `amdgpu9.42`. Empty for plain `amdgpu`, and none for any other architecture.
std::optional<llvm::StringRef> amdVersion(llvm::StringRef triple) {
  llvm::StringRef arch = triple.split('-').first;
  return arch.consume_front("amdgpu") && (arch.empty() || llvm::isDigit(arch[0])) ? std::optional(arch) : std::nullopt;
}

/// 9.42 is gfx942, and 11 and 9.4 are the generic targets of their families.
std::string chipOfVersion(llvm::StringRef version) {
  const auto [major, minor] = version.split('.');
  if (minor.size() > 1) return ("gfx" + major + minor).str();
  return major.empty() ? "" : ("gfx" + major + (minor.empty() ? "" : "-") + minor + "-generic").str();
}

} // namespace

std::string canonicalTriple(std::string_view triple) {
  const std::string_view arch = triple.substr(0, triple.find('-'));
  const std::string_view family = arch.substr(0, arch.find('_')); // SYCL names a kind of device: spir64_gen
  const std::string_view renamed = family == "spir"     ? "spirv32"
                                   : family == "spir64" ? "spirv64"
                                   : amdVersion(arch)   ? "amdgcn"
                                                        : arch;
  return std::string(renamed).append(triple.substr(arch.size()));
}

unsigned spirvVersionOfVulkan(std::string_view triple) {
  for (const llvm::StringRef part : llvm::split(triple, '-'))
    for (const auto& [name, version] : kVulkanVersions)
      if (name == std::string_view(part)) return version;
  return 0;
}

std::optional<Arch> archOfTriple(std::string_view canonical) {
  if (isLogicalSpirv(llvm::StringRef(canonical).split('-').first) && spirvVersionOfVulkan(canonical))
    return Arch::Vulkan;
  for (const ArchName& known : kArchNames) {
    llvm::StringRef rest = llvm::StringRef(canonical).split('-').first;
    if (!rest.consume_front(known.name)) continue;
    const bool namesVersion =
        known.arch != Arch::Amdgpu && rest.size() == 4 && rest.starts_with("v1.") && rest[3] >= '0' && rest[3] <= '6';
    if (rest.empty() || namesVersion) return known.arch;
  }
  return std::nullopt;
}

bool setTriple(Module& module, std::string_view triple, Diagnostics& diagnostics) {
  if (triple.empty()) {
    diagnostics.report(Severity::Invalid, "the module names no target triple", kTargets);
    return false;
  }
  module.triple = canonicalTriple(triple);
  const llvm::StringRef text = module.triple;
  const std::optional<Arch> arch = archOfTriple(text);
  if (!arch || (arch != Arch::Vulkan && text.contains("vulkan")) ||
      (arch == Arch::Amdgpu && !text.contains("amdhsa"))) {
    diagnostics.report(Severity::Unsupported, "the target '" + std::string(triple) + "' is not supported", kTargets);
    return false;
  }
  module.arch = *arch;
  module.wasSpir = triple.starts_with("spir") && !triple.starts_with("spirv");
  module.tripleChip = chipOfVersion(amdVersion(triple).value_or(""));
  for (unsigned space = 0; space < TypeTable::kSpaces; ++space) {
    if (arch == Arch::Spirv32) module.types.setPointerWidth(space, 32);
    if (arch == Arch::Amdgpu && space < std::size(kAmdgpuPointerWidths))
      module.types.setPointerWidth(space, kAmdgpuPointerWidths[space]);
  }
  return true;
}

} // namespace burin
