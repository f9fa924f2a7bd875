// Decides who compiles a module, tells the user, and keeps count.
#pragma once

#include "common/attempt.h"
#include "common/llvm_library.h"

#include <atomic>
#include <functional>
#include <mutex>
#include <set>

namespace burin::hosts {

enum class Maker { Burin, Llvm, Nobody };

using Warn = std::function<void(const std::string& message)>;

bool environmentHas(const char* variable, std::string_view value);

void warnOnStandardError(const std::string& message);

/// False under BURIN_FALLBACK=0.
bool mayFallBack();

/// Each library has one, for as long as the process lasts.
class Fallback {
public:
  explicit Fallback(const char* host) : host_(host) {}
  /// Under BURIN_REPORT=1, prints the counts.
  ~Fallback();

  /// Warns of each cause that it has not met before. With Nobody, the attempt's messages say all that the user needs.
  /// `llvm` is not called for a module that burin has compiled, as opening that library takes time.
  Maker choose(Attempt& attempt, const std::function<const LlvmLibrary&()>& llvm, const Warn& warn);
  /// Both hosts send one kernel in each module.
  void countKernel(Maker maker) { ++(maker == Maker::Burin ? byBurin_ : byLlvm_); }

private:
  bool isNew(const std::string& cause);

  const char* host_;
  std::atomic<unsigned> byBurin_ = 0, byLlvm_ = 0;
  std::mutex mutex_; // for the next
  std::set<std::string> causesTold_;
};

} // namespace burin::hosts
