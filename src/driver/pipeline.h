// The table of passes, and what runs it.
#pragma once

#include "driver/options.h"
#include "passes/back_end.h"

#include <chrono>
#include <functional>
#include <memory>
#include <variant>

namespace burin {

using ModulePass = void (*)(Context&);
using FunctionPass = void (*)(Context&, Function&);
/// Works on the function's machine code, which the back end keeps.
using MachinePass = void (*)(Context&, Function&, BackEnd&);

struct Pass {
  /// A bit for each Target::Pipeline.
  enum Targets : uint8_t {
    kSpirv = 1 << static_cast<unsigned>(Target::Pipeline::OpenCl),
    kAmdgpu = 1 << static_cast<unsigned>(Target::Pipeline::Amdgpu),
    kVulkan = 1 << static_cast<unsigned>(Target::Pipeline::Vulkan),
    kAll = kSpirv | kAmdgpu | kVulkan,
  };
  /// A pass that is not required may be disabled, and is off at -O0. One for raw IR skips an optimised function.
  enum Need : uint8_t { kRequired, kOptional, kForRaw };

  /// Need not be unique. --stop-after and --passes mean the target's first such row, and the other flags all of them.
  std::string_view name;
  Targets targets;
  Need need;
  std::variant<ModulePass, FunctionPass, MachinePass> run;
  MachinePass runAndCheck = nullptr; // takes its place under --verify-each

  bool serves(const Target& target) const { return targets >> static_cast<unsigned>(target.pipeline) & 1; }
};

/// In the order in which they run.
std::span<const Pass> passes();

std::unique_ptr<BackEnd> makeBackEnd(const Target& target);

/// The step that comes before the table.
inline constexpr std::string_view kImportStep = "import";

/// The names that a flag may give.
enum class PassUse : uint8_t { Print, Stop, Disable, Run };
std::vector<std::string_view> passNames(PassUse use);

using Log = std::function<void(std::string_view)>;
using Clock = std::chrono::steady_clock;

/// `importTime` is for --time-passes.
Products runPipeline(Context& context, const Options& options, const Log& log, Clock::duration importTime);

} // namespace burin
