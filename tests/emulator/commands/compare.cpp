// burin-compare: runs the kernels of two code objects of one module side by side.
#include "commands/flags.h"
#include "judges/comparison.h"

#include <getopt.h>

#include <cstdio>

using namespace burin::emulator;

namespace {

constexpr const char* kUsage =
    "usage: burin-compare REFERENCE.hsaco CANDIDATE.hsaco [--kernel NAME] [--launches FILE]...\n"
    "                     [--seed N] [--budget N] [--tolerance X] [--llc-errata]\n"
    "--llc-errata runs the reference as llc 22 assumes, where llc is wrong about the hardware.\n"
    "Exits 1 if a kernel differs or the candidate faults, and 2 on a bad flag or file.";
constexpr const char* kVerdictNames[Comparison::VerdictCount] = {"skipped", "identical", "close", "DIFFERENT",
                                                                 "FAULTED"};

std::string countsText(const Comparison& counts) {
  if (!counts.referenceInstructions) return "";
  char ratio[32];
  std::snprintf(ratio, sizeof ratio, " (%.2fx)",
                double(counts.candidateInstructions) / double(counts.referenceInstructions));
  return "; " + std::to_string(counts.referenceInstructions) + " -> " + std::to_string(counts.candidateInstructions) +
         " instructions" + ratio;
}

} // namespace

int main(int argc, char** argv) try {
  constexpr option kFlags[] = {{"kernel", required_argument, nullptr, 'k'},
                               {"launches", required_argument, nullptr, 'l'},
                               {"seed", required_argument, nullptr, 's'},
                               {"budget", required_argument, nullptr, 'b'},
                               {"tolerance", required_argument, nullptr, 't'},
                               {"llc-errata", no_argument, nullptr, 'e'},
                               {}};
  ComparisonOptions options;
  std::map<std::string, Recipe> recipes;
  const char* only = nullptr;
  bool llcErrata = false;
  for (int flag; (flag = getopt_long(argc, argv, "", kFlags, nullptr)) != -1;) {
    switch (flag) {
    case 'k': only = optarg; break;
    case 'l': readLaunches(optarg, recipes); break;
    case 's': parse(optarg, options.seed); break;
    case 'b': parse(optarg, options.budget); break;
    case 't': parse(optarg, options.tolerance); break;
    case 'e': llcErrata = true; break;
    default: fault(kUsage);
    }
  }
  if (argc - optind != 2) fault(kUsage);

  Memory memory;
  Program reference(CodeObject::fromFile(argv[optind]), memory),
      candidate(CodeObject::fromFile(argv[optind + 1]), memory);
  if (llcErrata) reference.object.requireLlcAsProducer();
  reference.llcErrata = llcErrata;
  if (only && !reference.object.findKernel(only)) fault(std::string(argv[optind]) + " has no kernel " + only);
  Comparison total;
  std::array<unsigned, Comparison::VerdictCount> tally{};
  for (const Kernel& kernel : reference.object.kernels()) {
    if (only && kernel.name != only) continue;
    options.recipe = recipes[kernel.name];
    Comparison outcome = compare(reference, candidate, kernel, options);
    std::printf("%-9s %s: %u trials%s%s%s\n", kVerdictNames[outcome.verdict], kernel.name.c_str(), outcome.trials,
                countsText(outcome).c_str(), outcome.detail.empty() ? "" : "; ", outcome.detail.c_str());
    ++tally[outcome.verdict];
    total.referenceInstructions += outcome.referenceInstructions;
    total.candidateInstructions += outcome.candidateInstructions;
  }
  std::printf("total: %u identical, %u close (within %g), %u different, %u faulted, %u skipped%s\n",
              tally[Comparison::Identical], tally[Comparison::Close], options.tolerance, tally[Comparison::Different],
              tally[Comparison::Faulted], tally[Comparison::Skipped], countsText(total).c_str());
  return tally[Comparison::Different] || tally[Comparison::Faulted];
} catch (const Fault& error) {
  std::fprintf(stderr, "burin-compare: %s\n", error.what());
  return 2;
}
