#include "process.h"

#include "output.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/raw_ostream.h>

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <mutex>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <sysexits.h>
#include <thread>
#include <unistd.h>

namespace burin::hip {
namespace {

namespace fs = llvm::sys::fs;

// A shell's exit statuses.
constexpr int kCannotRun = 127, kSignalled = 128;

/// Whoever ends the process takes the lock and keeps it, so that no program starts meanwhile.
struct Session {
  std::mutex lock;
  llvm::SmallString<128> folder;
  unsigned fileCount = 0;
  pid_t child = 0;
  sigset_t firstMask{};
} session;

void cleanUp() {
  if (!session.folder.empty()) std::ignore = fs::remove_directories(session.folder);
}

/// A thread waits for the signals, since a handler could not remove a folder.
void endOnSignal(sigset_t signals) {
  int signal = 0;
  sigwait(&signals, &signal);
  session.lock.lock();
  if (session.child && kill(session.child, signal) == 0) waitpid(session.child, nullptr, 0);
  cleanUp();
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  raise(signal);
}

/// The folder stays, since it holds the IR that burin was given.
void onCrash(int) {
  writeAll(STDERR_FILENO, "burin-hip: internal error: a crash\n  fix: please report this, with the files in ");
  writeAll(STDERR_FILENO, {session.folder.data(), session.folder.size()});
  writeAll(STDERR_FILENO, "\n");
  _exit(EX_SOFTWARE);
}

std::vector<char*> pointersTo(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environmentOfChildren() {
  // A script that stands for the compiler may call ccache, which must not take a part of the work for the whole.
  std::vector<std::string> settings{("TMPDIR=" + session.folder).str(), "CCACHE_DISABLE=1"};
  for (char** setting = environ; *setting; ++setting)
    if (const StringRef name = StringRef(*setting).split('=').first; name != "TMPDIR" && name != "CCACHE_DISABLE")
      settings.emplace_back(*setting);
  return settings;
}

std::string writeTemporary(StringRef contents) {
  const std::string path = temporaryFile("");
  if (!writeOutput(path, contents)) fail("cannot write '" + path + "': " + std::strerror(errno));
  return path;
}

std::string read(const std::string& path) {
  const auto file = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!file) fail("cannot read '" + path + "': " + file.getError().message());
  return (*file)->getBuffer().str();
}

Command withResponseFile(const Command& command) {
  std::string text;
  llvm::raw_string_ostream out(text);
  for (const std::string& word : llvm::drop_begin(command.words)) {
    llvm::sys::printArg(out, word, true);
    out << '\n';
  }
  return {{command.words.front(), "@" + writeTemporary(text)}};
}

/// Gives 0 or an errno.
int start(const Command& command, const posix_spawn_file_actions_t* streams, pid_t& child) {
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &session.firstMask);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  const std::lock_guard guard(session.lock);
  const int error = posix_spawnp(&child, command.words.front().c_str(), streams, &attributes,
                                 pointersTo(command.words).data(), pointersTo(environmentOfChildren()).data());
  posix_spawnattr_destroy(&attributes);
  if (!error) session.child = child;
  return error;
}

[[noreturn]] void failToRun(const Command& command, int error) {
  fail("cannot run '" + command.words.front() + "': " + std::strerror(error), kCannotRun);
}

int run(const Command& command, const posix_spawn_file_actions_t* streams) {
  pid_t child = 0;
  int error = start(command, streams, child);
  if (error == E2BIG) error = start(withResponseFile(command), streams, child);
  if (error) failToRun(command, error);
  // The child's id stays taken for as long as a signal may be passed on to it.
  siginfo_t end{};
  waitid(P_PID, child, &end, WEXITED | WNOWAIT);
  const std::lock_guard guard(session.lock);
  waitpid(std::exchange(session.child, 0), nullptr, 0);
  if (end.si_code == CLD_EXITED) return end.si_status;
  say("error: " + command.tool() + " was ended by a signal: " + strsignal(end.si_status));
  return kSignalled + end.si_status;
}

} // namespace

void startSession() {
  std::signal(SIGCHLD, SIG_DFL); // if it is ignored, exit statuses are lost
  sigset_t endings;
  sigemptyset(&endings);
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM})
    if (struct sigaction action{}; sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN)
      sigaddset(&endings, signal);
  sigset_t blocked = endings;
  for (const int signal : {SIGPIPE, SIGXFSZ}) sigaddset(&blocked, signal); // a write then fails, and is reported
  pthread_sigmask(SIG_BLOCK, &blocked, &session.firstMask);

  llvm::SmallString<128> folder;
  if (const std::error_code error = fs::createUniqueDirectory("burin-hip", folder))
    fail("cannot make a temporary folder: " + error.message());
  session.folder = folder;
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP}) std::signal(signal, onCrash);
  std::thread(endOnSignal, endings).detach();
}

std::string temporaryFile(StringRef extension) {
  return (session.folder + "/" + llvm::Twine(++session.fileCount) + extension).str();
}

int run(const Command& command) { return run(command, nullptr); }

Captured capture(const Command& command) {
  const std::string output = temporaryFile(".out"), errors = temporaryFile(".err");
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, errors.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
  const int status = run(command, &streams);
  posix_spawn_file_actions_destroy(&streams);
  return {status, read(output), read(errors)};
}

void Captured::replay() const {
  writeAll(STDOUT_FILENO, output);
  writeAll(STDERR_FILENO, errors);
}

void keepInput() {
  if (!std::freopen(writeTemporary(read("-")).c_str(), "r", stdin))
    fail(llvm::Twine("cannot keep standard input: ") + std::strerror(errno));
}

void rewindInput() { lseek(STDIN_FILENO, 0, SEEK_SET); }

void become(const Command& command) {
  session.lock.lock();
  cleanUp();
  pthread_sigmask(SIG_SETMASK, &session.firstMask, nullptr);
  execvp(command.words.front().c_str(), pointersTo(command.words).data());
  const int error = errno;
  session.lock.unlock();
  failToRun(command, error);
}

void finish(int status) {
  session.lock.lock();
  cleanUp();
  _exit(status);
}

void say(const llvm::Twine& message) { writeAll(STDERR_FILENO, ("burin-hip: " + message + "\n").str()); }

void fail(const llvm::Twine& cause, int status) {
  say("error: " + cause);
  finish(status);
}

} // namespace burin::hip
