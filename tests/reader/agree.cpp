// Holds burin's readers to LLVM's: see docs/testing.md.
//
//   burin-agree [-mtriple=TRIPLE] FILE...   Both must take each file, and give the same burin IR.
//   burin-agree --mutants=N [--seed=N] ...  Of N damaged copies of each, burin must take none that LLVM rejects.
//   burin-agree --lenient ...               The files are treated as such copies are.
//   burin-agree --time ...                  Times both. burin's time includes the translation to its own IR.
#include "ir/print.h"
#include "llvm_reader.h"
#include "mutate.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Regex.h>

#include <cmath>
#include <ctime>
#include <fstream>
#include <map>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace burin::oracle {
namespace {

struct Looseness {
  const char *name, *complaints;
};

/// Where burin checks less than LLVM, by LLVM's complaints. docs/input.md lists the same.
constexpr Looseness kLoosenesses[] = {
#include "looseness.def"
};

struct Outcome {
  Severity worst = Severity::Note;
  std::string text; // the IR, or the first error
  bool warns = false;
};

Outcome read(std::string_view bytes, OpenReader open, bool prints = true) {
  Module module;
  Diagnostics diagnostics;
  importModule({"input", bytes}, {.triple = triple, .keepAllNames = prints, .hasAmdChip = true, .open = open}, module,
               diagnostics);
  if (!diagnostics.failed()) return {Severity::Note, prints ? print(module) : "", !diagnostics.all().empty()};
  const auto isInvalid = [](const Diagnostic& each) { return each.severity == Severity::Invalid; };
  const auto invalid = std::ranges::find_if(diagnostics.all(), isInvalid);
  const Diagnostic& first = invalid != diagnostics.all().end() ? *invalid : diagnostics.all().back();
  return {first.severity == Severity::Invalid ? Severity::Invalid : Severity::Unsupported,
          first.cause + "\n" + first.instruction};
}

std::string firstDifference(llvm::StringRef ours, llvm::StringRef theirs) {
  const size_t at = std::mismatch(ours.begin(), ours.end(), theirs.begin(), theirs.end()).first - ours.begin();
  const size_t line = ours.take_front(at).rfind('\n') + 1;
  return ("burin: " + ours.substr(line).split('\n').first + "\nLLVM:  " + theirs.substr(line).split('\n').first).str();
}

constexpr const char* kCrash = "LLVM crashes";

/// LLVM may crash, hang or exhaust memory on damaged bitcode, so it is asked in a process of its own.
std::string complaintOfChild(std::string_view bytes) {
  int ends[2];
  if (pipe(ends) != 0) std::abort();
  const pid_t child = fork();
  if (child == 0) {
    const rlimit memory{4ULL << 30, 4ULL << 30};
    setrlimit(RLIMIT_AS, &memory);
    alarm(60);
    close(STDERR_FILENO);
    const std::string complaint = complaintAbout(bytes).substr(0, 1000);
    _exit(write(ends[1], complaint.data(), complaint.size()) < 0);
  }
  close(ends[1]);
  char buffer[1000];
  const ssize_t size = ::read(ends[0], buffer, sizeof buffer);
  close(ends[0]);
  int status = 0;
  waitpid(child, &status, 0);
  return status ? kCrash : std::string(buffer, std::max<ssize_t>(size, 0));
}

std::map<std::string, unsigned> tally;

/// Gives what is wrong, or nothing. Damage to the parts of bitcode that burin steps over leaves its IR as it was.
std::string judge(std::string_view bytes, bool isLenient, const Outcome* undamaged) {
  const Outcome ours = read(bytes, nullptr);
  const bool isText = bytes.find('\0') == bytes.npos;
  if (isLenient) {
    // LLVM ignores some damage to bitcode, such as a wrong length of a block.
    if (ours.worst == Severity::Unsupported || (ours.worst == Severity::Invalid && !isText))
      return ++tally["refused"], "";
    if (undamaged && !isText && ours.text == undamaged->text) return ++tally["unharmed"], "";
    const std::string complaint = complaintOfChild(bytes);
    if (ours.worst == Severity::Invalid)
      return !complaint.empty() || llvm::StringRef(ours.text).starts_with("the module names no")
                 ? (++tally["refused"], "")
                 : "only LLVM takes it: " + ours.text;
    if (ours.warns) return ++tally["loose: unknown attributes"], "";
    for (const Looseness& each : kLoosenesses)
      if (!complaint.empty() && llvm::Regex(each.complaints).match(complaint))
        return ++tally[std::string("loose: ") + each.name], "";
    if (complaint == kCrash) return ++tally[kCrash], "";
    if (!complaint.empty()) return "only burin takes it: " + complaint;
    if (undamaged && !isText) return ++tally["taken by both"], ""; // each may make its own sense of stray bits
  }
  const Outcome theirs = read(bytes, open);
  if (ours.worst == Severity::Invalid) return "burin rejects it: " + ours.text;
  if (theirs.worst == Severity::Invalid) return "LLVM rejects it: " + theirs.text;
  ++tally[ours.worst == Severity::Note ? "the same IR" : "refused"];
  return ours.text == theirs.text || (ours.worst == theirs.worst && ours.worst != Severity::Note)
             ? ""
             : firstDifference(ours.text, theirs.text);
}

/// Each one's best round on a file counts. A side's rounds stand together, since malloc tidies up after one round
/// during the next.
struct Timer {
  double llvmTotal = 0, burinTotal = 0, worst = INFINITY;

  static double bestSecondsFor(auto work) {
    constexpr unsigned kRounds = 7;
    double best = INFINITY;
    for (unsigned round = 0; round < kRounds; ++round) {
      const std::clock_t start = std::clock();
      work();
      best = std::min(best, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return best;
  }
  void add(std::string_view bytes) {
    const double llvmBest = bestSecondsFor([&] { tally["invalid"] += !complaintAbout(bytes).empty(); });
    const double burinBest =
        bestSecondsFor([&] { tally["invalid"] += read(bytes, nullptr, false).worst != Severity::Note; });
    llvmTotal += llvmBest;
    burinTotal += burinBest;
    worst = std::min(worst, llvmBest / burinBest);
  }
};

} // namespace
} // namespace burin::oracle

int main(int count, char** arguments) {
  using namespace burin::oracle;
  unsigned mutants = 0, seed = 1, faults = 0, files = 0;
  bool isLenient = false, times = false;
  Timer timer;
  for (llvm::StringRef word : std::span(arguments + 1, count - 1)) {
    if (word.consume_front("-mtriple=")) {
      triple = word;
    } else if (word.consume_front("--mutants=")) {
      llvm::to_integer(word, mutants);
    } else if (word.consume_front("--seed=")) {
      llvm::to_integer(word, seed);
    } else if (word == "--lenient" || word == "--time") {
      (word == "--time" ? times : isLenient) = true;
    } else {
      const auto file = llvm::MemoryBuffer::getFile(word);
      const std::string whole = file ? (*file)->getBuffer().str() : "";
      const Outcome undamaged = mutants ? read(whole, nullptr) : Outcome();
      Mutator mutate(seed + ++files);
      for (unsigned round = 0; round < std::max(mutants, 1U) && !times; ++round) {
        const std::string bytes = mutants ? mutate(whole) : whole;
        const std::string fault =
            file ? judge(bytes, isLenient || mutants, mutants ? &undamaged : nullptr) : "it cannot be read";
        if (fault.empty()) continue;
        const std::string saved = mutants ? "mutant-" + std::to_string(faults) : word.str();
        if (mutants) std::ofstream(saved, std::ios::binary) << bytes;
        std::printf("%s: %.600s\n", saved.c_str(), fault.c_str());
        std::fflush(stdout);
        ++faults;
      }
      if (times) timer.add(whole);
    }
  }
  if (times) {
    std::printf("%u files: LLVM %.1f ms, burin %.1f ms; %.1f times as fast, and at worst %.1f\n", files,
                1e3 * timer.llvmTotal, 1e3 * timer.burinTotal, timer.llvmTotal / timer.burinTotal, timer.worst);
    return !files || tally["invalid"];
  }
  for (const auto& [what, times] : tally) std::printf("%u %s; ", times, what.c_str());
  std::printf("%u faults\n", faults);
  return faults || !files;
}
