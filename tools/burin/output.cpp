#include "output.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <climits>
#include <fcntl.h>
#include <linux/magic.h>
#include <optional>
#include <poll.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

namespace burin {
namespace {

namespace path = llvm::sys::path;

/// Where a name leads, past its symbolic links.
struct Destination {
  std::string path;
  bool isOpenFile = false; // a link of /proc, which stands for a file that some process has open
  int descriptor = -1;     // if that is this process
};

std::string folderOf(const std::string& file) {
  return path::has_parent_path(file) ? path::parent_path(file).str() : ".";
}

Destination follow(std::string name) {
  if (name == "-") return {name, true, STDOUT_FILENO};
  constexpr unsigned kMaxLinks = 40; // Linux's own limit: past it, opening fails
  for (unsigned links = 0; links <= kMaxLinks; ++links) {
    char target[PATH_MAX];
    const ssize_t size = readlink(name.c_str(), target, sizeof target);
    if (size <= 0) break;
    const std::string folder = folderOf(name);
    if (struct statfs system{}; statfs(folder.c_str(), &system) == 0 && system.f_type == PROC_SUPER_MAGIC) {
      Destination open{name, true};
      if (llvm::sys::fs::equivalent(folder, "/proc/self/fd")) path::filename(name).getAsInteger(10, open.descriptor);
      return open;
    }
    name = (target[0] == '/' ? "" : folder + '/') + std::string(target, size);
  }
  return {name};
}

/// Undoes a write that failed, and keeps its errno.
bool failAfter(auto undo) {
  const int cause = errno;
  undo();
  errno = cause;
  return false;
}

bool writeAndClose(int file, std::string_view bytes) {
  return writeAll(file, bytes) ? close(file) == 0 : failAfter([&] { close(file); });
}

/// Adds to what the descriptor has been given so far.
bool writeStream(int file, std::string_view bytes) {
  struct stat before{};
  const bool isAtEnd = fstat(file, &before) == 0 && S_ISREG(before.st_mode) &&
                       (fcntl(file, F_GETFL) & O_APPEND || lseek(file, 0, SEEK_CUR) == before.st_size);
  return writeAll(file, bytes) || failAfter([&] {
           if (isAtEnd && ftruncate(file, before.st_size) == 0) lseek(file, before.st_size, SEEK_SET);
         });
}

/// Keeps the file itself, for whoever has it open.
bool overwrite(const std::string& name, size_t oldSize, std::string_view bytes) {
  const int file = open(name.c_str(), (oldSize ? O_RDWR : O_WRONLY) | O_CLOEXEC);
  if (file < 0) return false;
  std::string old(std::min(oldSize, bytes.size()), '\0');
  if (!old.empty() && pread(file, old.data(), old.size(), 0) != std::ssize(old)) return failAfter([&] { close(file); });
  if (writeAll(file, bytes) && ftruncate(file, std::ssize(bytes)) == 0) return close(file) == 0;
  return failAfter([&] {
    if (ftruncate(file, static_cast<off_t>(oldSize)) == 0 && lseek(file, 0, SEEK_SET) == 0) writeAll(file, old);
    close(file);
  });
}

/// Puts a complete file in the old one's place, so that no reader sees a part. None if the folder does not allow that.
std::optional<bool> replace(const std::string& name, const struct stat& old, std::string_view bytes) {
  std::string temporary = folderOf(name) + "/.burin-XXXXXX";
  const int file = mkostemp(temporary.data(), O_CLOEXEC);
  if (file < 0) return std::nullopt;
  const bool isAlike = fchown(file, old.st_uid, old.st_gid) == 0 && fchmod(file, old.st_mode & ACCESSPERMS) == 0;
  if (!writeAndClose(file, isAlike ? bytes : "")) return failAfter([&] { unlink(temporary.c_str()); });
  if (isAlike && rename(temporary.c_str(), name.c_str()) == 0) return true;
  unlink(temporary.c_str());
  return std::nullopt;
}

} // namespace

bool writeAll(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR && errno != EAGAIN) return false;
    if (pollfd full{file, POLLOUT, 0}; written < 0) poll(&full, 1, -1);
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return true;
}

bool isStandardOutput(const std::string& path) { return follow(path).descriptor == STDOUT_FILENO; }

bool writeOutput(const std::string& path, std::string_view bytes) {
  const Destination to = follow(path);
  if (to.descriptor == STDOUT_FILENO || to.descriptor == STDERR_FILENO ||
      (to.descriptor >= 0 && fcntl(to.descriptor, F_GETFL) & O_APPEND))
    return writeStream(to.descriptor, bytes);

  if (const int file = open(to.path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE); file >= 0)
    return writeAndClose(file, bytes) || failAfter([&] { unlink(to.path.c_str()); });
  if (errno != EEXIST) return false;

  const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC); // also asks whether it may be written
  struct stat old{};
  if (file < 0 || fstat(file, &old) != 0) return false;
  if (!S_ISREG(old.st_mode)) return writeAndClose(file, bytes);
  close(file);
  // An empty file is often one that the caller has made, and holds open.
  if (old.st_size && !to.isOpenFile)
    if (const std::optional<bool> isReplaced = replace(to.path, old, bytes)) return *isReplaced;
  return overwrite(to.path, old.st_size, bytes);
}

} // namespace burin
