// burin-time: models how long the kernels of one or more code objects of a module take, on the same inputs.
#include "commands/flags.h"
#include "judges/inputs.h"
#include "timing/model.h"

#include <getopt.h>

#include <cstdio>
#include <deque>

using namespace burin::emulator;

namespace {

constexpr const char* kUsage =
    "usage: burin-time REFERENCE.hsaco [CANDIDATE.hsaco]... [--kernel NAME] [--launches FILE]...\n"
    "                  [--seed N] [--budget N] [--profile]\n"
    "Prints a line for each kernel and file. All times are modelled: cycles of a compute unit for each work-group.\n"
    "--profile lists each instruction that ran, how often, and the share of the time that waves waited to issue it.\n"
    "Exits 1 if a candidate faults, and 2 on a bad flag or file.";

/// Once the trials have run this long, the rest are not tried.
constexpr u64 kEnoughSteps = 50'000;
/// A candidate may run so many times the budget.
constexpr u64 kAllowance = 4;

struct Options {
  std::map<std::string, Recipe> recipes;
  std::string only;
  u64 seed = 1, budget = 10'000'000;
  bool profiles = false;
};

/// The reference decides the inputs, so that they are the same for all.
Recording recordTrial(Program& program, const Kernel& kernel, const Kernel& reference, const Recipe& recipe,
                      unsigned trial, u64 budget) {
  constexpr u64 kInputSeed = 1;
  Inputs inputs = makeInputs(program.memory, reference, recipe, trial, kInputSeed);
  inputs.launch.instructionBudget = budget;
  return record(program, kernel, inputs.launch);
}

/// Made-up inputs may end a kernel early, so this takes the trial in which a wave does the most.
std::pair<unsigned, Recording> chooseTrial(Program& program, const Kernel& kernel, const Recipe& recipe, u64 budget) {
  std::pair<unsigned, Recording> best;
  u64 mostInWave = 0, spent = 0;
  std::string firstFault;
  unsigned trials = recipe.trials ? std::min(recipe.trials, kTrialCount) : kTrialCount;
  for (unsigned trial = 0; trial < trials && spent < kEnoughSteps; ++trial) try {
      Recording recording = recordTrial(program, kernel, kernel, recipe, trial, budget);
      u64 steps = recording.steps(), inWave = steps / recording.groups.size() / recording.groups[0].size();
      spent += steps;
      if (inWave > mostInWave) mostInWave = inWave, best = {trial, std::move(recording)};
    } catch (const Fault& error) {
      if (firstFault.empty()) firstFault = error.what();
    }
  if (!mostInWave) fault(firstFault);
  return best;
}

void report(Recording recording, const Program& program, const Kernel& kernel, const Recipe& recipe,
            const Options& options) {
  u32 dynamicLdsBytes = recipe.ldsBytes.value_or(recording.touchedDynamicLdsBytes);
  Timing timing = modelTime(std::move(recording), program.object.chip(), kernel, dynamicLdsBytes, options.seed);
  std::printf("modelled %s: %.1f cycles, %.0f instructions, %.3g waves, %u scratch, %s %.0f%% busy\n",
              kernel.name.c_str(), timing.cycles, timing.instructions, timing.waves, kernel.descriptor.scratchBytes,
              kPipeNames[timing.busiest], 100 * timing.load);
  if (!options.profiles) return;
  for (const Timing::Line& line : timing.profile)
    std::printf("  %9.1f %6.2f%%  %s\n", line.runs, 100 * line.share, line.instruction->text.c_str());
}

/// Returns whether a candidate faulted.
bool timeKernel(std::deque<Program>& programs, const Kernel& kernel, const Recipe& recipe, const Options& options) {
  unsigned trial = 0;
  try {
    auto [chosen, recording] = chooseTrial(programs[0], kernel, recipe, options.budget);
    trial = chosen;
    report(std::move(recording), programs[0], kernel, recipe, options);
  } catch (const Fault& error) {
    std::printf("skipped %s: %s\n", kernel.name.c_str(), error.what());
    return false;
  }
  bool faulted = false;
  for (size_t i = 1; i < programs.size(); ++i) try {
      const Kernel* twin = programs[i].object.findKernel(kernel.name);
      if (!twin) fault("the candidate lacks this kernel");
      report(recordTrial(programs[i], *twin, kernel, recipe, trial, kAllowance * options.budget), programs[i], *twin,
             recipe, options);
    } catch (const Fault& error) {
      std::printf("FAULTED %s: %s\n", kernel.name.c_str(), error.what());
      faulted = true;
    }
  return faulted;
}

Options readFlags(int argc, char** argv) {
  constexpr option kFlags[] = {
      {"kernel", required_argument, nullptr, 'k'}, {"launches", required_argument, nullptr, 'l'},
      {"seed", required_argument, nullptr, 's'},   {"budget", required_argument, nullptr, 'b'},
      {"profile", no_argument, nullptr, 'p'},      {}};
  Options options;
  for (int flag; (flag = getopt_long(argc, argv, "", kFlags, nullptr)) != -1;) {
    switch (flag) {
    case 'k': options.only = optarg; break;
    case 'l': readLaunches(optarg, options.recipes); break;
    case 's': parse(optarg, options.seed); break;
    case 'b': parse(optarg, options.budget); break;
    case 'p': options.profiles = true; break;
    default: fault(kUsage);
    }
  }
  if (optind == argc) fault(kUsage);
  return options;
}

} // namespace

int main(int argc, char** argv) try {
  Options options = readFlags(argc, argv);
  Memory memory;
  std::deque<Program> programs;
  for (int i = optind; i < argc; ++i) {
    Program& program = programs.emplace_back(CodeObject::fromFile(argv[i]), memory);
    // Values are not judged here, so llc's mistakes need not stop its code from being timed.
    program.llcErrata = program.object.isMadeByLlc();
  }
  if (!options.only.empty() && !programs[0].object.findKernel(options.only))
    fault(std::string(argv[optind]) + " has no kernel " + options.only);
  bool faulted = false;
  for (const Kernel& kernel : programs[0].object.kernels())
    if (options.only.empty() || kernel.name == options.only)
      faulted |= timeKernel(programs, kernel, options.recipes[kernel.name], options);
  return faulted;
} catch (const Fault& error) {
  std::fprintf(stderr, "burin-time: %s\n", error.what());
  return 2;
}
