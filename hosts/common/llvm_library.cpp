#include "common/llvm_library.h"

#include <dlfcn.h>

#include <cstdlib>

namespace burin::hosts {
namespace {

/// Empty if the library will do.
std::string faultOf(void* handle, const std::string& path, const std::vector<std::string>& functions) {
  if (dlsym(handle, "burin_version")) return path + " is burin's own"; // it would call itself for ever
  for (const std::string& name : functions)
    if (!dlsym(handle, name.c_str())) return std::string(path).append(" has no function ").append(name);
  return {};
}

} // namespace

LlvmLibrary::LlvmLibrary(const char* variable, const std::string& usualPath,
                         const std::vector<std::string>& functions) {
  const char* named = std::getenv(variable);
  const std::string path = named && *named ? named : usualPath;
  void* handle = path.empty() ? nullptr : dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  const std::string fault = path.empty() ? "none is named" : handle ? faultOf(handle, path, functions) : dlerror();
  if (fault.empty())
    handle_ = handle;
  else
    problem_ = "the host's LLVM library cannot be used: " + fault + "; set " + variable + " to its path";
}

void* LlvmLibrary::address(const std::string& name) const { return handle_ ? dlsym(handle_, name.c_str()) : nullptr; }

} // namespace burin::hosts
