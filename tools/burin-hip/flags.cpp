#include "flags.h"

#include <llvm/ADT/StringExtras.h>

namespace burin::hip {
namespace {

struct LlvmOnly {
  StringRef prefix; ///< As the front end gets it.
  StringRef name;   ///< As users write it.
};
constexpr LlvmOnly kLlvmOnly[] = {
    {"-fgpu-rdc", "-fgpu-rdc"},
    {"-mcode-object-version=none", "-mcode-object-version=none"},
    // Instrumentation.
    {"-fsanitize=", "-fsanitize"},
    {"-fprofile-instrument=", "-fprofile-generate"},
    {"-coverage-notes-file", "--coverage"},
    {"-finstrument-function", "-finstrument-functions"},
    {"-fxray-instrument", "-fxray-instrument"},
    {"-fpatchable-function-entry", "-fpatchable-function-entry"},
    {"-fsplit-stack", "-fsplit-stack"},
    {"-ftrap-function", "-ftrap-function"},
    {"-fzero-call-used-regs", "-fzero-call-used-regs"},
    // Reports on LLVM's code.
    {"-Rpass", "-Rpass"},
    {"-opt-record-file", "-fsave-optimization-record"},
    {"-stack-usage-file", "-fstack-usage"},
    {"-fwarn-stack-size", "-Wframe-larger-than"},
    // More sections and files.
    {"-fembed-bitcode", "-fembed-bitcode"},
    {"-record-command-line", "-frecord-command-line"},
    {"-fstack-size-section", "-fstack-size-section"},
    {"-fbasic-block-", "-fbasic-block-sections"},
    {"-split-dwarf-output", "-gsplit-dwarf"},
};

/// These reach no job of the front end.
constexpr StringRef kOfTheDriver[] = {
    "-fhip-emit-relocatable", // burin's functions have a calling convention of their own, so are linked with no others
    "-fproc-stat-report"};
/// Where code is generated at link time, these may be meant for that.
constexpr StringRef kOfTheLink[] = {"-Xoffload-linker", "-Xoffload-compiler"};

/// The starts of the names of those -mllvm options whose work shows in the IR. Any other may be for the code generator.
constexpr StringRef kUsualOptions[] = {
    // clang's driver adds these.
    "amdgpu-internalize-symbols", "amdhsa-code-object-version", "treat-scalable-fixed-error-as-warning",
    // hipcc and ROCm's CMake packages add these.
    "amdgpu-early-inline-all", "amdgpu-function-calls"};
constexpr StringRef kTuningOptions[] = {"inline-threshold", "inlinehint-threshold", "amdgpu-inline-",
                                        "unroll-",          "pragma-unroll-",       "amdgpu-unroll-"};

/// These add passes to the optimiser, or steer it.
constexpr StringRef kOfTheOptimiser[] = {"-fpass-plugin",     "--hipstdpar", "-hipstdpar", "-fprofile-",
                                         "-fno-unroll-loops", "-Os",         "-Oz"};

bool isAmong(StringRef option, llvm::ArrayRef<StringRef> starts) {
  return llvm::any_of(starts, [&](StringRef start) { return option.ltrim('-').starts_with(start); });
}

bool isOptimised(const Command& job) {
  const StringRef level = job.find("-O");
  return !level.empty() && level != "-O0";
}

bool describesVariables(const Command& job) {
  const StringRef kind = job.find("-debug-info-kind=").split('=').second;
  return !kind.empty() && !kind.starts_with("line-");
}

} // namespace

std::vector<std::string> flagsForBurin(const Command& job) {
  std::vector<std::string> flags{"-mtriple=" + job.value("-triple").str(), "-mcpu=" + job.value("-target-cpu").str(),
                                 "-mattr=" + llvm::join(job.values("-target-feature"), ","),
                                 isOptimised(job) ? "-O2" : "-O0"};
  // Under any other setting, clang lets its code generator fuse only what the IR marks.
  if (job.find("-ffp-contract=") == "-ffp-contract=fast") flags.emplace_back("-fp-contract=fast");
  if (job.has("-fcolor-diagnostics")) flags.emplace_back("--color");
  return flags;
}

bool needsLlvmOptimiser(const Command& job) {
  return !isOptimised(job) || // even at -O0 it inlines what must be, and drops what that leaves unused
         llvm::any_of(kOfTheOptimiser, [&](StringRef flag) { return !job.find(flag).empty(); }) ||
         llvm::any_of(job.values("-mllvm"), [](StringRef option) { return isAmong(option, kTuningOptions); });
}

std::vector<std::string> needsOfLlvm(const Command& given, const Command& job) {
  std::vector<std::string> needs;
  for (const LlvmOnly& flag : kLlvmOnly)
    if (!job.find(flag.prefix).empty()) needs.push_back(flag.name.str());
  for (const StringRef flag : kOfTheDriver)
    if (!given.find(flag).empty()) needs.push_back(flag.str());
  for (const StringRef flag : kOfTheLink)
    if (!given.find(flag).empty() && job.action() == "-emit-llvm-bc")
      needs.push_back(flag.str() + " with link-time code generation");
  for (const StringRef option : job.values("-mllvm"))
    if (!isAmong(option, kUsualOptions) && !isAmong(option, kTuningOptions)) needs.push_back("-mllvm " + option.str());
  // Such a build is for a debugger, and burin's line table would show it no variables.
  if (describesVariables(job) && !isOptimised(job)) needs.emplace_back("-g with -O0");
  return needs;
}

} // namespace burin::hip
