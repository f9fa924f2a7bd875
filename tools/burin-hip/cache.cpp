#include "cache.h"

#include "fallback.h"
#include "process.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/xxhash.h>

namespace burin::hip {
namespace {

constexpr StringRef kMark = "burin-";
/// These would have to run the whole compile, and cannot be told to run it through this program.
constexpr StringRef kOtherLaunchers[] = {"sccache", "buildcache", "distcc", "icecc"};

/// The path of ccache, if that is the program. It also poses as compilers, through symbolic links.
std::optional<std::string> findCcache(StringRef program) {
  const auto path = llvm::sys::findProgramByName(program);
  llvm::SmallString<128> real;
  if (!path || llvm::sys::fs::real_path(*path, real) || llvm::sys::path::filename(real) != "ccache")
    return std::nullopt;
  return real.str().str();
}

/// All that changes what this program makes or prints, beside the command.
std::string fingerprint(const std::string& self) {
  const auto file = llvm::MemoryBuffer::getFile(self, false, false);
  if (!file) fail("cannot read '" + self + "': " + file.getError().message());
  return kMark.str() + llvm::utohexstr(llvm::xxHash64((*file)->getBuffer())) + (allowsFallback() ? "" : "-strict") +
         (wantsReport() ? "-report" : "") + (wantsLlvmOptimiser() ? "-opt" : "");
}

bool isCarelessPrefix() {
  const auto setting = [](const char* name) { return llvm::sys::Process::GetEnv(name).value_or(""); };
  return StringRef(setting("CCACHE_PREFIX")).contains("burin-hip") &&
         !StringRef(setting("CCACHE_NAMESPACE")).contains(kMark);
}

} // namespace

Command putCacheFirst(Command command) {
  if (command.words.size() > 1 && llvm::is_contained(kOtherLaunchers, command.tool())) {
    say("warning: " + command.tool() + " is left out: only ccache can follow burin-hip");
    command.words.erase(command.words.begin());
  }
  const std::optional<std::string> ccache = findCcache(command.words.front());
  if (!ccache) {
    if (isCarelessPrefix())
      say("warning: with CCACHE_PREFIX, ccache mixes burin's code with LLVM's; use 'burin-hip ccache' instead");
    return command;
  }
  const std::string self = llvm::sys::fs::getMainExecutable(nullptr, nullptr);
  if (self.find(' ') != std::string::npos) fail("ccache cannot call '" + self + "', since its path has a space");
  const std::string usersNamespace = capture({{*ccache, "--get-config", "namespace"}}).output;
  setenv("CCACHE_NAMESPACE", (StringRef(usersNamespace).trim() + fingerprint(self)).str().c_str(), 1);
  setenv("CCACHE_PREFIX", self.c_str(), 1);
  become(command);
}

} // namespace burin::hip
