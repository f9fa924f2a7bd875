// burin-hip runs a clang command, with burin in the place of LLVM's code generator for the device. It asks clang's
// driver which jobs it would run, and runs them itself. See docs/hip.md.
#include "burin/burin.h"
#include "cache.h"
#include "device.h"
#include "output.h"
#include "process.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>

#include <unistd.h>

namespace burin::hip {
namespace {

constexpr std::string_view kHelp = R"(usage: burin-hip COMPILER ARGUMENT...

Runs a clang command, and has burin generate the device code of its HIP sources.
With CMake: -DCMAKE_HIP_COMPILER_LAUNCHER=burin-hip

What burin cannot compile goes to LLVM, with a warning.
  BURIN_FALLBACK=0   fail instead
  BURIN_REPORT=1     print how many kernels each compiler made
)";

[[noreturn]] void answer(const Command& command) {
  const StringRef flag = command.words.empty() ? "" : StringRef(command.words.front());
  const bool isVersion = flag == "--version", isKnown = isVersion || flag == "--help" || flag == "-h";
  const std::string text = isVersion ? std::string("burin-hip ") + burin_version() + '\n' : std::string(kHelp);
  if (!isKnown) say("error: the first argument must be the compiler");
  finish(writeAll(isKnown ? STDOUT_FILENO : STDERR_FILENO, text) && isKnown ? 0 : 1);
}

[[noreturn]] void leaveToLlvm(const Command& command, const std::string& cause) {
  fallBack({{cause}});
  become(command);
}

/// Only to be looked at: clang gets the command as it came, and reports a bad file itself.
Command expandResponseFiles(const Command& command) {
  llvm::SmallVector<const char*, 64> words;
  for (const std::string& word : command.words) {
    if (word.starts_with('@') && isStream(word.substr(1))) leaveToLlvm(command, word + " is no regular file");
    words.push_back(word.c_str());
  }
  llvm::BumpPtrAllocator storage;
  llvm::consumeError(llvm::cl::ExpansionContext(storage, llvm::cl::TokenizeGNUCommandLine).expandResponseFiles(words));
  return {{words.begin(), words.end()}};
}

bool speaksOfHip(const Command& command) {
  return llvm::any_of(command.words, [](StringRef word) {
    return word == "hip" || word == "-xhip" || word.ends_with(".hip") || word.starts_with("--offload-arch");
  });
}

/// The driver chose no colours, as it was writing to a file.
void restoreColours(const Command& given, std::vector<Command>& jobs) {
  if (!llvm::sys::Process::StandardErrHasColors() || std::getenv("NO_COLOR")) return;
  for (const char* refusal : {"-fno-color-diagnostics", "-fno-diagnostics-color", "-fdiagnostics-color=never"})
    if (given.has(refusal)) return;
  for (Command& job : jobs)
    if (job.isFrontEnd()) job.addToFrontEnd("-fcolor-diagnostics");
}

/// A job may record the command in its object, which should not show that the jobs were asked for.
void hideQuestion(Command& job) {
  constexpr std::string_view kQuestion = " -###";
  for (const char* flag : {"-dwarf-debug-flags", "-record-command-line"}) {
    std::string recorded = job.value(flag).str();
    if (const size_t at = recorded.find(kQuestion); at != std::string::npos)
      job.setValue(flag, recorded.erase(at, kQuestion.size()));
  }
}

/// As the driver does, leaves no output of a job that fails, and names the job unless it explains itself.
void requireSuccess(const Command& job, int status) {
  if (!status) return;
  namespace fs = llvm::sys::fs;
  if (job.output() != "-" && fs::get_file_type(job.output(), /*Follow=*/false) == fs::file_type::regular_file)
    std::ignore = fs::remove(job.output());
  if (job.isFrontEnd()) finish(status);
  fail(job.tool() + " failed with exit code " + llvm::Twine(status), status);
}

struct Tally {
  size_t byBurin = 0, byLlvm = 0;

  void handToLlvm(const Module& module, const std::vector<Cause>& causes) {
    fallBack(causes);
    if (wantsReport()) byLlvm += countKernels(module);
  }
  void report() const {
    if (wantsReport())
      say("kernels compiled for HIP: " + llvm::Twine(byBurin) + " by burin, " + llvm::Twine(byLlvm) + " by LLVM");
  }
};

/// Runs the jobs in their order, but for those whose work burin does.
void runJobs(const std::vector<Command>& jobs, const std::vector<Module>& modules, Tally& tally) {
  std::vector<const Command*> done;
  for (const Command& job : jobs) {
    if (const auto module = std::ranges::find(modules, &job, &Module::last); module != modules.end()) {
      const Attempt attempt = compileWithBurin(*module);
      requireSuccess(job, attempt.status);
      tally.byBurin += attempt.kernels;
      if (attempt.refusals.empty())
        done.insert(done.end(), {module->last, module->assembler});
      else
        tally.handToLlvm(*module, attempt.refusals);
    }
    if (!llvm::is_contained(done, &job)) requireSuccess(job, run(job));
  }
}

[[noreturn]] void launch(const Command& command) {
  const Command given = expandResponseFiles(command);
  if (given.has("-###") || given.has("-fdriver-only")) become(command);
  const Captured listing = capture(command.withFlag("-###"));
  std::vector<Command> jobs = parseJobs(listing.errors);
  // Where clang has no jobs, it still gives its version, or answers a question such as -dumpmachine.
  const bool isClang = !jobs.empty() || StringRef(listing.errors).contains("clang version") || !listing.output.empty();
  if (!isClang && speaksOfHip(given))
    leaveToLlvm(command, "'" + command.words.front() + "' does not list its jobs as clang does");
  if (listing.status) become(command);
  restoreColours(given, jobs);
  std::ranges::for_each(jobs, hideQuestion);

  std::vector<Module> modules = findModules(given, jobs);
  if (modules.empty() && embedsDeviceCode(jobs))
    leaveToLlvm(command, "this release of clang makes device code by a route that is not known");
  if (modules.empty()) become(command);
  if (llvm::any_of(modules, [](const Module& module) { return module.first->input() == "-"; })) keepInput();

  Tally tally;
  std::vector<Module> forBurin;
  for (const Module& module : modules) {
    if (const std::vector<Cause> causes = causesAgainst(module); causes.empty())
      forBurin.push_back(module);
    else
      tally.handToLlvm(module, causes);
  }
  if (forBurin.empty()) {
    tally.report();
    become(command);
  }
  // The driver has work of its own: its warnings, what -v prints, and the file of -MJ.
  if (const int status = run(command.withFlag("-fdriver-only"))) finish(status);
  runJobs(jobs, forBurin, tally);
  tally.report();
  finish(0);
}

} // namespace
} // namespace burin::hip

int main(int count, char** arguments) {
  using namespace burin::hip;
  const Command command{{arguments + std::min(count, 1), arguments + count}};
  if (command.words.empty() || command.words.front().empty() || command.words.front().starts_with('-')) answer(command);
  startSession();
  launch(putCacheFirst(command));
}
