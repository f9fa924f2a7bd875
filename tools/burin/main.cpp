// The burin command: files, exit codes and crashes. All else is the library's.
#include "burin/burin.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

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

[[noreturn]] void failOn(const std::string& path, const char* action, const std::string& cause) {
  finish(kRefused, path + ": error: cannot " + action + ": " + cause + '\n');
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

void stopIfFailed(const burin_job* job) {
  const burin_status status = burin_job_status(job);
  if (status != BURIN_OK) finish(status == BURIN_INTERNAL ? EX_SOFTWARE : kRefused, burin_messages(job));
}

} // namespace

int main(int count, char** arguments) {
  std::vector<const char*> flags{"--teardown=false"};
  if (count && llvm::sys::path::filename(arguments[0]).starts_with("llvm-spirv")) flags.push_back("--as-llvm-spirv");
  flags.insert(flags.end(), arguments + std::min(count, 1), arguments + count);
  burin_job* job = burin_create(flags.size(), flags.data());
  stopIfFailed(job);
  if (const char* answer = burin_answer(job)) finish(writeAll(STDOUT_FILENO, answer) ? 0 : kRefused);
  const char* input = burin_input_path(job);
  if (!input)
    finish(kRefused, "burin: error: no input\n  fix: name a file, or - for standard input; --help lists the flags\n");

  catchCrashes();
  burin_set_log(job, [](void*, const char* text, size_t size) { writeAll(STDERR_FILENO, {text, size}); }, nullptr);
  const auto file = llvm::MemoryBuffer::getFileOrSTDIN(input, false, false);
  if (!file) failOn(input, "read the input", file.getError().message());
  inputBeingRead = std::strcmp(input, "-") == 0 ? "<stdin>" : input;
  burin_read(job, inputBeingRead, (*file)->getBufferStart(), (*file)->getBufferSize());
  inputBeingRead = nullptr;
  burin_generate(job);
  stopIfFailed(job);

  const char* output = burin_output_path(job);
  if (output && !writeOutput(output, {static_cast<const char*>(burin_output(job)), burin_output_size(job)}))
    failOn(output, "write the output", std::strerror(errno));
  writeAll(output && std::strcmp(output, "-") == 0 ? STDERR_FILENO : STDOUT_FILENO, burin_resources(job));
  finish(0, burin_messages(job));
}
