// The table of passes, and what runs it.
#pragma once

#include "amdgpu/resources.h"
#include "driver/options.h"
#include "passes/context.h"
#include "spirv/needs.h"

#include <chrono>
#include <functional>
#include <variant>

namespace burin {

using ModulePass = void (*)(Context&);
using FunctionPass = void (*)(Context&, Function&);
/// Each function keeps one MachineFunction, whose `source` is set, through all such passes.
using MachinePass = void (*)(Context&, Function&, amdgpu::MachineFunction&);

struct Pass {
  enum Targets : uint8_t { kSpirv = 1, kAmdgpu = 2, kBoth = 3, kVulkan = 4, kAll = 7 };
  /// All but a required pass may be disabled, and are at -O0. One for raw IR skips a function that is optimised.
  enum Need : uint8_t { kRequired, kOptional, kForRaw };

  std::string_view name; // need not be unique: a flag that names it means every such row
  Targets targets;
  Need need;
  std::variant<ModulePass, FunctionPass, MachinePass> run;
  MachinePass runAndCheck = nullptr; // takes its place under --verify-each
};

/// In the order in which they run.
std::span<const Pass> passes();

/// The last step of the module's target.
std::string emit(Context& context, std::span<amdgpu::MachineFunction> machineCode, spirv::Needs* needs);
std::string printMachineCode(const amdgpu::MachineFunction& function, const Options& options);

/// The step that comes before the table.
inline constexpr std::string_view kImportStep = "import";

/// The names that a flag may give.
enum class PassUse : uint8_t { Print, Stop, Disable, Run };
std::vector<std::string_view> passNames(PassUse use);

using Log = std::function<void(std::string_view)>;
using Clock = std::chrono::steady_clock;

struct Products {
  std::string output;
  std::vector<amdgpu::KernelReport> kernels;
  spirv::Needs needs; // only for --resources
};

/// `importTime` is for --time-passes.
Products runPipeline(Context& context, const Options& options, const Log& log, Clock::duration importTime);

} // namespace burin
