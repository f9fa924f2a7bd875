// What the rules did to one function, for --explain.
#pragma once

#include "ir/function.h"

namespace burin {

struct RuleLog {
  struct Event {
    const char* rule; // its keyword and name
    SourceLocation location;
    std::string miss; // why it did not fire; empty if it did
  };
  std::vector<Event> events;
};

} // namespace burin
