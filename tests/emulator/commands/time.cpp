// burin-time: models how long the kernels of a code object take.
#include "commands/flags.h"
#include "judges/inputs.h"
#include "timing/model.h"

#include <getopt.h>

#include <cstdio>

using namespace burin::emulator;

namespace {

constexpr const char* kUsage =
    "usage: burin-time CODE.hsaco [--inputs-of REFERENCE.hsaco] [--kernel NAME] [--launches FILE]...\n"
    "                  [--seed N] [--budget N] [--profile]\n"
    "All times are modelled, in cycles of a compute unit for each work-group. A kernel that faults is skipped.\n"
    "--inputs-of gives each kernel the inputs that it gets in another code object of the same module.\n"
    "--profile lists each instruction that ran, how often, and the share of the time that waves waited to issue it.\n"
    "Exits 2 on a bad flag or file.";

/// Instructions for a launch that states the arguments, and for one that makes them up and so may go on for ever.
constexpr u64 kStatedBudget = 10'000'000, kMadeUpBudget = 200'000;
/// Once the trials have run this long, the rest are not tried.
constexpr u64 kEnoughSteps = 50'000;
/// Code may run so many times the budget where its reference kept within it.
constexpr u64 kAllowance = 4;

struct Options {
  std::map<std::string, Recipe> recipes;
  std::string only, reference;
  u64 seed = 1, budget = 0; ///< Zero for the usual budgets.
  bool profiles = false;
};

/// Values are not judged here, so llc's mistakes need not keep its code from being timed.
Program load(const std::string& path, Memory& memory) {
  Program program(CodeObject::fromFile(path), memory);
  program.llcErrata = program.object.isMadeByLlc();
  return program;
}

/// The inputs follow the metadata of `model`.
Recording recordTrial(Program& program, const Kernel& model, const Recipe& recipe, unsigned trial, u64 budget) {
  constexpr u64 kInputSeed = 1;
  const Kernel* kernel = program.object.findKernel(model.name);
  if (!kernel) fault("there is no such kernel");
  Inputs inputs = makeInputs(program, model, recipe, trial, kInputSeed);
  inputs.launch.instructionBudget = budget;
  return record(program, *kernel, inputs.launch);
}

/// Made-up inputs may end a kernel early, so unless the launch states them this takes the trial with the longest waves.
unsigned chooseTrial(Program& program, const Kernel& kernel, const Recipe& recipe, u64 budget) {
  unsigned trials = recipe.trials ? std::min(recipe.trials, kTrialCount) : kTrialCount, best = 0;
  if (trials == 1 || !recipe.fields.empty()) return 0;
  u64 longest = 0, spent = 0;
  for (unsigned trial = 0; trial < trials && spent < kEnoughSteps; ++trial) {
    try {
      Recording recording = recordTrial(program, kernel, recipe, trial, budget);
      u64 steps = recording.steps(), length = steps / recording.groups.size() / recording.groups[0].size();
      spent += steps;
      if (length > longest) longest = length, best = trial;
    } catch (const Fault&) {
      continue;
    }
  }
  return best;
}

void timeKernel(Program& program, Program& reference, const Kernel& model, const Recipe& recipe,
                const Options& options) try {
  u64 budget = options.budget ? options.budget : recipe.fields.empty() ? kMadeUpBudget : kStatedBudget;
  unsigned trial = chooseTrial(reference, model, recipe, budget);
  if (&program != &reference) budget *= kAllowance;
  Recording recording = recordTrial(program, model, recipe, trial, budget);
  const Kernel& kernel = *program.object.findKernel(model.name);
  u32 dynamicLdsBytes = recipe.ldsBytes.value_or(recording.touchedDynamicLdsBytes);
  Timing timing = modelTime(std::move(recording), program.object.chip(), kernel, dynamicLdsBytes, options.seed);
  std::printf("modelled %s: %.1f cycles, %.0f instructions, %.3g waves, %u scratch, %s %.0f%% busy\n",
              kernel.name.c_str(), timing.cycles, timing.instructions, timing.waves, kernel.descriptor.scratchBytes,
              kPipeNames[timing.busiest], 100 * timing.load);
  if (!options.profiles) return;
  for (const Timing::Line& line : timing.profile)
    std::printf("  %9.1f %6.2f%%  %s\n", line.runs, 100 * line.share, line.instruction->text.c_str());
} catch (const Fault& error) {
  std::printf("skipped %s: %s\n", model.name.c_str(), error.what());
}

Options readFlags(int argc, char** argv) {
  constexpr option kFlags[] = {{"kernel", required_argument, nullptr, 'k'},
                               {"launches", required_argument, nullptr, 'l'},
                               {"seed", required_argument, nullptr, 's'},
                               {"budget", required_argument, nullptr, 'b'},
                               {"inputs-of", required_argument, nullptr, 'i'},
                               {"profile", no_argument, nullptr, 'p'},
                               {}};
  Options options;
  for (int flag; (flag = getopt_long(argc, argv, "", kFlags, nullptr)) != -1;) {
    switch (flag) {
    case 'k': options.only = optarg; break;
    case 'l': readLaunches(optarg, options.recipes); break;
    case 's': parse(optarg, options.seed); break;
    case 'b': parse(optarg, options.budget); break;
    case 'i': options.reference = optarg; break;
    case 'p': options.profiles = true; break;
    default: fault(kUsage);
    }
  }
  if (argc - optind != 1) fault(kUsage);
  return options;
}

} // namespace

int main(int argc, char** argv) try {
  Options options = readFlags(argc, argv);
  Memory memory;
  Program program = load(argv[optind], memory);
  std::optional<Program> other;
  Program& reference = options.reference.empty() ? program : other.emplace(load(options.reference, memory));
  if (!options.only.empty() && !reference.object.findKernel(options.only)) fault("there is no kernel " + options.only);
  for (const Kernel& kernel : reference.object.kernels())
    if (options.only.empty() || kernel.name == options.only)
      timeKernel(program, reference, kernel, options.recipes[kernel.name], options);
  return 0;
} catch (const Fault& error) {
  std::fprintf(stderr, "burin-time: %s\n", error.what());
  return 2;
}
