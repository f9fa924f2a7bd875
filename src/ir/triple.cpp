#include "ir/triple.h"

#include <llvm/ADT/StringExtras.h>

namespace burin {
namespace {

struct Architecture {
  std::string_view name;
  const Target* target;
  bool mayNameVersion; // as `spirv64v1.4` does
};
constexpr Architecture kArchitectures[] = {
    {"spirv64", &kSpirv64Target, true}, {"spirv32", &kSpirv32Target, true}, {"amdgcn", &kAmdgpuTarget, false}};

/// Each with the N of the newest SPIR-V 1.N that it takes. Plain `vulkan` counts as 1.2, as it does in LLVM.
constexpr std::pair<std::string_view, unsigned> kVulkanVersions[] = {
    {"vulkan1.1", 3}, {"vulkan1.2", 5}, {"vulkan1.3", 6}, {"vulkan1.4", 6}, {"vulkan", 5}};

constexpr const char* kTargets =
    "burin compiles for spirv64, spirv32, spirv-unknown-vulkan1.3-compute (or 1.1, 1.2 or 1.4) "
    "and amdgcn-amd-amdhsa; choose one with -mtriple";

bool isSpirvVersion(llvm::StringRef text) {
  return text.size() == 3 && text.starts_with("1.") && text[2] >= '0' && text[2] <= '6';
}

/// `spirv`, or with a version as in `spirv1.6`.
bool isLogicalSpirv(llvm::StringRef arch) {
  if (!arch.consume_front("spirv")) return false;
  arch.consume_front("v");
  return arch.empty() || isSpirvVersion(arch);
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

const Target* targetOfTriple(std::string_view triple) {
  const std::string canonical = canonicalTriple(triple);
  const llvm::StringRef name = llvm::StringRef(canonical).split('-').first;
  if (isLogicalSpirv(name) && spirvVersionOfVulkan(canonical)) return &kVulkanTarget;
  for (const Architecture& known : kArchitectures) {
    llvm::StringRef rest = name;
    if (!rest.consume_front(known.name)) continue;
    if (rest.empty() || (known.mayNameVersion && rest.consume_front("v") && isSpirvVersion(rest))) return known.target;
  }
  return nullptr;
}

bool setTriple(Module& module, std::string_view triple, Diagnostics& diagnostics) {
  if (triple.empty()) {
    diagnostics.report(Severity::Invalid, "the module names no target triple", kTargets);
    return false;
  }
  module.triple = canonicalTriple(triple);
  const llvm::StringRef text = module.triple;
  const Target* target = targetOfTriple(triple);
  const auto suitsSystem = [&] {
    if (text.contains("vulkan") && !target->has(Target::kShaders)) return false;
    return text.contains("amdhsa") || !target->has(Target::kCodeObject);
  };
  if (!target || !suitsSystem()) {
    diagnostics.report(Severity::Unsupported, "the target '" + std::string(triple) + "' is not supported", kTargets);
    return false;
  }
  module.target = *target;
  module.wasSpir = triple.starts_with("spir") && !triple.starts_with("spirv");
  module.tripleChip = chipOfVersion(amdVersion(triple).value_or(""));
  const std::span<const unsigned> widths = target->pointerWidths;
  for (unsigned space = 0; space < TypeTable::kSpaces; ++space)
    module.types.setPointerWidth(space, space < widths.size() ? widths[space] : widths.back());
  return true;
}

} // namespace burin
