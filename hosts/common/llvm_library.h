// The host's own library, which burin's stands in front of. The two have the same functions.
#pragma once

#include <string>
#include <vector>

namespace burin::hosts {

class LlvmLibrary {
public:
  /// Opens the file that `variable` names in the environment, or else `usualPath`, and never closes it. A library that
  /// lacks one of `functions` is not used.
  LlvmLibrary(const char* variable, const std::string& usualPath, const std::vector<std::string>& functions);

  explicit operator bool() const { return handle_; }
  /// Why there is no library, and how to name one.
  const std::string& problem() const { return problem_; }

  /// Null if there is no library.
  template <typename Function>
  Function* find(const std::string& name) const {
    return reinterpret_cast<Function*>(address(name));
  }

private:
  void* address(const std::string& name) const;

  void* handle_ = nullptr;
  std::string problem_;
};

} // namespace burin::hosts
