#include "common/fallback.h"

#include <cstdio>
#include <cstdlib>

namespace burin::hosts {

bool environmentHas(const char* variable, std::string_view value) {
  const char* given = std::getenv(variable);
  return given && given == value;
}

void warnOnStandardError(const std::string& message) { std::fprintf(stderr, "%s\n", message.c_str()); }

bool mayFallBack() { return !environmentHas("BURIN_FALLBACK", "0"); }

Fallback::~Fallback() {
  if (environmentHas("BURIN_REPORT", "1"))
    std::fprintf(stderr, "burin: kernels compiled for %s: %u by burin, %u by LLVM\n", host_, byBurin_.load(),
                 byLlvm_.load());
}

Maker Fallback::choose(Attempt& attempt, const std::function<const LlvmLibrary&()>& llvm, const Warn& warn) {
  const auto tell = [&](const std::string& opening) {
    for (const std::string& cause : attempt.causes)
      if (isNew(cause)) warn(opening + cause);
  };
  if (attempt.status == BURIN_OK) {
    tell("burin: warning: ");
    return Maker::Burin;
  }
  // What burin holds invalid goes to LLVM too. Text from a newer LLVM looks so, and the host's LLVM has the last word.
  const std::string obstacle = attempt.status == BURIN_INTERNAL ? "this is a fault of burin's own; please report it"
                               : !mayFallBack()                 ? "BURIN_FALLBACK=0 keeps this kernel from LLVM"
                                                                : llvm().problem();
  if (obstacle.empty()) {
    tell("burin: warning: a kernel is left to LLVM: ");
    return Maker::Llvm;
  }
  attempt.messages += "\nburin: " + obstacle;
  return Maker::Nobody;
}

bool Fallback::isNew(const std::string& cause) {
  const std::lock_guard lock(mutex_);
  return causesTold_.insert(cause).second;
}

} // namespace burin::hosts
