// The burin command: files, exit codes and crashes. All else is the library's.
#include "burin/burin.h"
#include "driver/job.h"
#include "driver/messages.h"
#include "driver/options.h"
#include "heap.h"
#include "output.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

#include <csignal>
#include <cstring>
#include <map>
#include <new>
#include <sys/stat.h>
#include <sysexits.h>
#include <unistd.h>
#include <vector>

namespace {

using burin::writeAll;

constexpr int kRefused = 1;

/// Skips all destructors: the system takes the memory back faster.
[[noreturn]] void finish(int status, std::string_view messages = {}) {
  writeAll(STDERR_FILENO, messages);
  _exit(status);
}

int fail(const burin::Options& options, std::string file, std::string cause, std::string mend = {}) {
  const burin::Diagnostic error{.severity = burin::Severity::Invalid,
                                .cause = std::move(cause),
                                .mend = std::move(mend),
                                .file = std::move(file)};
  writeAll(STDERR_FILENO, burin::formatDiagnostic(error, options.colour));
  return kRefused;
}

const char* signalNames[NSIG]; // filled beforehand, since a handler may not call strsignal

void onCrash(int signal) {
  writeAll(STDERR_FILENO, "burin: internal error: ");
  writeAll(STDERR_FILENO, signalNames[signal]);
  finish(EX_SOFTWARE, "\n  fix: please report this, with the input and the flags\n");
}

void catchCrashes() {
  std::set_new_handler([] { finish(kRefused, "burin: error: out of memory\n"); }); // also outside the library
  static char spareStack[1 << 16]; // for when the stack itself has overflowed
  const stack_t stack{spareStack, 0, sizeof spareStack};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = onCrash;
  action.sa_flags = SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP}) {
    signalNames[signal] = strsignal(signal);
    sigaction(signal, &action, nullptr);
  }
}

/// Gives the exit status.
int deliver(const burin::Options& options, const std::string& path, std::string_view what, std::string_view bytes) {
  if (burin::writeOutput(path, bytes)) return 0;
  const std::string cause = std::strerror(errno);
  return fail(options, path == "-" ? "<stdout>" : path, "cannot write the " + std::string(what) + ": " + cause);
}

using FileId = std::pair<dev_t, ino_t>;

/// None unless it is a regular file. `-` stands for the descriptor.
std::optional<FileId> identify(const std::string& path, int descriptor) {
  struct stat status{};
  if ((path == "-" ? fstat(descriptor, &status) : stat(path.c_str(), &status)) != 0 || !S_ISREG(status.st_mode))
    return std::nullopt;
  return FileId{status.st_dev, status.st_ino};
}

/// Refuses each output that is also read, under whatever name. Gives the exit status.
int protectInputs(const burin::Options& options, std::span<char*> arguments) {
  std::map<FileId, std::string> inputs;
  const auto add = [&](const std::string& path) {
    if (const std::optional<FileId> id = identify(path, STDIN_FILENO)) inputs.try_emplace(*id, path);
  };
  for (const burin::Options::Files& files : options.files) add(files.input);
  std::ranges::for_each(options.libraries, add);
  for (const char* argument : arguments)
    if (*argument == '@') add(argument + 1);
  int status = 0;
  for (const burin::Options::Files& files : options.files)
    if (const auto id = files.output ? identify(*files.output, STDOUT_FILENO) : std::nullopt;
        id && inputs.contains(*id))
      status = fail(options, *files.output == "-" ? "<stdout>" : *files.output,
                    "the output would overwrite the input '" + inputs[*id] + "'", "name another output with -o");
  return status;
}

/// Gives the exit status.
int compile(burin_job* job, const burin::Options& options, const burin::Options::Files& files) {
  burin_set_log(job, [](void*, const char* text, size_t size) { writeAll(STDERR_FILENO, {text, size}); }, nullptr);
  const auto file = llvm::MemoryBuffer::getFileOrSTDIN(files.input, false, false);
  if (!file) return fail(options, files.input, "cannot read the input: " + file.getError().message());
  burin::prepareHeapFor((*file)->getBufferSize());
  burin_read(job, files.input == "-" ? "<stdin>" : files.input.c_str(), (*file)->getBufferStart(),
             (*file)->getBufferSize());
  const burin_status status = burin_generate(job);
  if (status != BURIN_OK) return status == BURIN_INTERNAL ? EX_SOFTWARE : kRefused;

  const std::string_view output(static_cast<const char*>(burin_output(job)), burin_output_size(job));
  const std::string_view report = burin_resources(job);
  if (files.output && !report.empty() && burin::isStandardOutput(*files.output))
    return deliver(options, *files.output, "output", output) || !writeAll(STDERR_FILENO, report) ? kRefused : 0;
  // The report goes first, since a run that fails must leave no output.
  if (!report.empty() && deliver(options, "-", "report", report)) return kRefused;
  return files.output ? deliver(options, *files.output, "output", output) : 0;
}

} // namespace

int main(int count, char** arguments) {
  for (const int signal : {SIGXFSZ, SIGPIPE}) std::signal(signal, SIG_IGN); // a write then fails, and is reported
  llvm::SmallVector<const char*, 16> flags;
  if (llvm::sys::Process::StandardErrHasColors() && !std::getenv("NO_COLOR")) flags.push_back("--color");
  if (count && llvm::sys::path::filename(arguments[0]).starts_with("llvm-spirv")) flags.push_back("--as-llvm-spirv");
  flags.append(arguments + std::min(count, 1), arguments + count);
  llvm::BumpPtrAllocator words;
  if (llvm::any_of(flags, [](const char* flag) { return *flag == '@'; }))
    if (llvm::Error error =
            llvm::cl::ExpansionContext(words, llvm::cl::TokenizeGNUCommandLine).expandResponseFiles(flags))
      finish(fail({}, {}, llvm::toString(std::move(error))));

  burin::Diagnostics diagnostics;
  const burin::Options options = burin::parseOptions(flags, diagnostics);
  if (diagnostics.failed()) finish(kRefused, burin_messages(burin::createJob(options, diagnostics)));
  if (const std::string answer = burin::answerTo(options); !answer.empty())
    finish(deliver(options, "-", "answer", answer));
  if (options.files.empty())
    finish(fail(options, {}, "no input", "name a file, or - for standard input; --help lists the flags"));
  if (const int status = protectInputs(options, {arguments, arguments + count})) finish(status);

  catchCrashes();
  burin::keepFreedMemory();
  int status = 0;
  for (const burin::Options::Files& files : options.files) {
    burin_job* job = burin::createJob(options, diagnostics);
    status = std::max(status, compile(job, options, files));
    writeAll(STDERR_FILENO, burin_messages(job));
    if (&files != &options.files.back()) burin_destroy(job);
  }
  finish(status);
}
