// The burin command: files, exit codes and crashes. All else is the library's.
#include "burin/burin.h"
#include "driver/messages.h"
#include "driver/options.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <new>
#include <sys/stat.h>
#include <sysexits.h>
#include <unistd.h>
#include <vector>

namespace {

constexpr int kRefused = 1;

bool writeAll(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return true;
}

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

// LLVM's reader crashes or aborts on some damaged input, which is then the input's fault and not ours.
const char* volatile inputBeingRead = nullptr;

void onCrash(int signal) {
  if (inputBeingRead) {
    writeAll(STDERR_FILENO, inputBeingRead);
    finish(kRefused, ": error: LLVM's reader failed on this input: it is damaged, or nests too deep\n");
  }
  writeAll(STDERR_FILENO, "burin: internal error: ");
  writeAll(STDERR_FILENO, sigdescr_np(signal));
  finish(EX_SOFTWARE, "\n  fix: please report this, with the input and the flags\n");
}

[[noreturn]] void onFullMemory() {
  writeAll(STDERR_FILENO, inputBeingRead ? inputBeingRead : "burin");
  finish(kRefused, inputBeingRead ? ": error: out of memory while reading: the input is too large, or damaged\n"
                                  : ": error: out of memory\n");
}

void catchCrashes() {
  std::set_new_handler(onFullMemory);
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { onFullMemory(); });
  static char spareStack[1 << 16]; // for when the stack itself has overflowed
  const stack_t stack{spareStack, 0, sizeof spareStack};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = onCrash;
  action.sa_flags = SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP}) sigaction(signal, &action, nullptr);
  std::signal(SIGXFSZ, SIG_IGN); // a write then fails, and is reported
}

bool writeAndClose(int file, std::string_view bytes) { return writeAll(file, bytes) && close(file) == 0; }

/// Leaves nothing behind if it fails, with errno set.
bool writeNewFile(const std::string& path, std::string_view bytes, mode_t mode) {
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (file < 0) return false;
  if (writeAndClose(file, bytes)) return true;
  unlink(path.c_str());
  return false;
}

/// An existing file is replaced only by a complete one. Devices and pipes are written as they are.
bool writeOutput(const std::string& path, std::string_view bytes) {
  if (path == "-") return writeAll(STDOUT_FILENO, bytes);
  if (writeNewFile(path, bytes, 0666)) return true;
  if (errno != EEXIST) return false;
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  struct stat status{};
  if (file < 0 || fstat(file, &status) != 0) return false;
  if (!S_ISREG(status.st_mode) || status.st_size == 0) return writeAndClose(file, bytes);
  llvm::SmallString<256> target;
  if (llvm::sys::fs::real_path(path, target)) return false;
  const std::string temporary = (target + "." + llvm::Twine(getpid()) + ".tmp").str();
  if (!writeNewFile(temporary, bytes, status.st_mode & 0777)) return false;
  if (rename(temporary.c_str(), target.c_str()) == 0) return true;
  unlink(temporary.c_str());
  return false;
}

/// Gives the exit status.
int compile(burin_job* job, const burin::Options& options, const burin::Options::Files& files) {
  burin_set_log(job, [](void*, const char* text, size_t size) { writeAll(STDERR_FILENO, {text, size}); }, nullptr);
  const auto file = llvm::MemoryBuffer::getFileOrSTDIN(files.input, false, false);
  if (!file) return fail(options, files.input, "cannot read the input: " + file.getError().message());
  inputBeingRead = files.input == "-" ? "<stdin>" : files.input.c_str();
  burin_read(job, inputBeingRead, (*file)->getBufferStart(), (*file)->getBufferSize());
  inputBeingRead = nullptr;
  const burin_status status = burin_generate(job);
  if (status != BURIN_OK) return status == BURIN_INTERNAL ? EX_SOFTWARE : kRefused;

  if (files.output &&
      !writeOutput(*files.output, {static_cast<const char*>(burin_output(job)), burin_output_size(job)}))
    return fail(options, *files.output, std::string("cannot write the output: ") + std::strerror(errno));
  writeAll(files.output == "-" ? STDERR_FILENO : STDOUT_FILENO, burin_resources(job));
  return 0;
}

} // namespace

int main(int count, char** arguments) {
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
  if (diagnostics.failed()) finish(kRefused, burin_messages(burin_create(flags.size(), flags.data())));
  if (const std::string answer = burin::answerTo(options); !answer.empty())
    finish(writeAll(STDOUT_FILENO, answer) ? 0 : kRefused);
  if (options.files.empty())
    finish(fail(options, {}, "no input", "name a file, or - for standard input; --help lists the flags"));

  catchCrashes();
  int status = 0;
  for (const burin::Options::Files& files : options.files) {
    const bool isLast = &files == &options.files.back();
    if (isLast) flags.insert(flags.begin(), "--teardown=false");
    burin_job* job = burin_create(flags.size(), flags.data());
    status = std::max(status, compile(job, options, files));
    writeAll(STDERR_FILENO, burin_messages(job));
    if (!isLast) burin_destroy(job);
  }
  finish(status);
}
