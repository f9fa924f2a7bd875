// What burin has to tell its user. Passes report every problem that they find and carry on; the pipeline stops after
// the first pass that reported an error.
#pragma once

#include "ir/function.h"

#include <string>
#include <vector>

namespace burin {

struct Module;

enum class Severity : uint8_t {
  Note,
  Warning,
  Invalid,     // bad flags or bad input
  Unsupported, // valid input that burin refuses
  Internal,    // a fault of burin's own
};

struct Diagnostic {
  Severity severity;
  std::string cause, mend;
  std::string function, instruction; // empty where they do not apply
  std::string file;                  // the source file, given debug information; otherwise the input is meant
  uint32_t line = 0, column = 0;
};

class Diagnostics {
public:
  void add(Diagnostic diagnostic) {
    failed_ |= diagnostic.severity >= Severity::Invalid;
    all_.push_back(std::move(diagnostic));
  }
  void report(Severity severity, std::string cause, std::string mend = {}) {
    add({severity, std::move(cause), std::move(mend)});
  }
  /// Names the function, and the instruction unless it is kNoValue.
  void report(Severity severity, const Module& module, const Function& function, Value value, std::string cause,
              std::string mend = {});

  bool failed() const { return failed_; }
  const std::vector<Diagnostic>& all() const { return all_; }

private:
  std::vector<Diagnostic> all_;
  bool failed_ = false;
};

} // namespace burin
